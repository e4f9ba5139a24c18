//! The posts of a long list that wait on disk for their host, so that the list can be read on for the other hosts.

use std::collections::{HashMap, VecDeque};

use pubverify_probes::Catalogue;
use serde::{Deserialize, Serialize};
use url::Url;

use super::spool::{Spool, SpoolRange};
use crate::{
    check::{CheckSubject, batch::MOST_LANES},
    domain::{error::Result, look::CheckOptions},
    fetch::host_of,
};

/// Once so many posts are in memory, one more is taken only for a host that would else run dry.
const PLENTY: usize = 2_000;
/// With so many, more hosts are busy than can be asked at once.
const MOST_IN_MEMORY: usize = 2 * PLENTY;

/// All that a task keeps of a post, which is enough to look at it.
#[derive(Serialize, Deserialize)]
struct SpooledPost {
    url: Url,
    platform: String,
    asked: CheckOptions,
    public_only: bool,
}

#[derive(Default)]
struct Queue {
    in_memory: usize,
    /// Each with its index in the list.
    spooled: VecDeque<(usize, SpoolRange)>,
}

#[derive(Default)]
pub(super) struct Backlog {
    hosts: HashMap<String, Queue>,
    in_memory: usize,
    spool: Spool,
}

pub(super) fn host(subject: &CheckSubject) -> String {
    host_of(&subject.target.url).into()
}

impl Backlog {
    pub fn has_room(&self) -> bool {
        self.in_memory < MOST_IN_MEMORY
    }

    /// Gives the post back if it is to be started now.
    pub fn admit(&mut self, index: usize, subject: Box<CheckSubject>) -> Option<Box<CheckSubject>> {
        let queue = self.hosts.entry(host(&subject)).or_default();
        let is_well_fed = self.in_memory >= PLENTY && queue.in_memory >= MOST_LANES;
        // A warning is about the link as it was typed, which a record does not keep.
        if (is_well_fed || !queue.spooled.is_empty()) && subject.target.warning().is_none() {
            let record = SpooledPost {
                url: subject.target.url.clone(),
                platform: subject.target.platform.clone(),
                asked: subject.asked.clone(),
                public_only: subject.asked.public_only,
            };
            if let Some(place) = self.spool.put(&record) {
                queue.spooled.push_back((index, place));
                return None;
            }
        }
        queue.in_memory += 1;
        self.in_memory += 1;
        Some(subject)
    }

    /// Gives the post that takes the place of one that is done on this host.
    pub fn next_on(
        &mut self,
        host: &str,
        catalogue: &Catalogue,
    ) -> Option<(usize, Result<CheckSubject>)> {
        let queue = self.hosts.get_mut(host)?;
        let Some((index, place)) = queue.spooled.pop_front() else {
            queue.in_memory -= 1;
            self.in_memory -= 1;
            if queue.in_memory == 0 {
                self.hosts.remove(host);
            }
            return None;
        };
        let subject = self
            .spool
            .get(place)
            .map(|record: SpooledPost| CheckSubject {
                target: catalogue.identify_stored(&record.url, &record.platform),
                asked: CheckOptions {
                    public_only: record.public_only,
                    ..record.asked
                },
            });
        Some((index, subject))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::config::Config;

    #[test]
    fn a_busy_host_s_posts_wait_on_disk_in_order_and_another_host_s_start_at_once() {
        let config = Config::parse("", Path::new(""), None).unwrap();
        let catalogue = &config.platforms.catalogue;
        let post = |host: &str, number: usize| {
            let url = format!("https://{host}/posts/{number}").parse().unwrap();
            let asked = CheckOptions {
                title: Some(format!("第 {number} 篇")),
                public_only: true,
                ..CheckOptions::default()
            };
            Box::new(CheckSubject::new(catalogue.identify(&url).unwrap(), asked).unwrap())
        };
        let mut backlog = Backlog::default();
        let started =
            (0..PLENTY + 2).filter_map(|index| backlog.admit(index, post("a.example", index)));
        assert_eq!(started.count(), PLENTY);
        assert!(backlog.admit(PLENTY + 2, post("b.example", 0)).is_some());

        for expected in PLENTY..PLENTY + 2 {
            let (index, subject) = backlog.next_on("a.example", catalogue).unwrap();
            let (subject, original) = (subject.unwrap(), post("a.example", expected));
            assert_eq!(index, expected);
            assert_eq!(subject.target.key(), original.target.key());
            assert_eq!(
                format!("{:?}", subject.asked),
                format!("{:?}", original.asked)
            );
        }
        assert!(backlog.next_on("a.example", catalogue).is_none());
    }
}
