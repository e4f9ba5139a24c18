//! An account's followers over time: from its profile, from its own posts' pages, and from imports.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{Timestamp, civil::Date};
use pubverify_figures::{input::FollowerReading, needed};
use pubverify_probes::Count;

use super::{PastLook, profile_source, reading};
use crate::domain::kpi::{Reading, Window};

#[derive(Default)]
pub(crate) struct FollowerLog {
    profile: BTreeMap<Timestamp, Count>,
    pages: BTreeMap<Timestamp, Count>,
    /// Each with the source that the owner named.
    imported: BTreeMap<Timestamp, (Count, String)>,
}

impl FollowerLog {
    /// Of the account's own rows, which have a correction after what it corrects.
    pub fn of(rows: &[Reading]) -> Self {
        let mut log = Self::default();
        let from_profile = profile_source().to_string();
        for row in rows.iter().filter(|row| row.is_total()) {
            match row.counts.followers {
                Some(count) if row.source == from_profile => _ = log.profile.insert(row.at, count),
                Some(count) => _ = log.imported.insert(row.at, (count, row.source.clone())),
                None => {}
            }
        }
        log
    }

    /// Of a verified post that is the account's own, and on its platform.
    pub fn add_looks(&mut self, looks: &[PastLook]) {
        let shown = |look: &PastLook| Some((look.at, look.counts().followers?));
        self.pages.extend(looks.iter().filter_map(shown));
    }

    /// A post's page may lag or round, so it serves only on a day when the profile was not read.
    fn public(&self, window: &Window) -> BTreeMap<Timestamp, Count> {
        let covered = BTreeSet::from_iter(self.profile.keys().map(|&at| window.day_of(at)));
        let pages = self.pages.iter();
        let pages = pages.filter(|(at, _)| !covered.contains(&window.day_of(**at)));
        let all = pages.chain(&self.profile);
        all.map(|(&at, &count)| (at, count)).collect()
    }

    fn imported(&self) -> BTreeMap<Timestamp, Count> {
        let all = self.imported.iter();
        all.map(|(&at, &(count, _))| (at, count)).collect()
    }

    /// Each day's last count, from the window before on.
    pub fn by_day(&self, window: &Window) -> BTreeMap<Date, Count> {
        let mut all = self.public(window);
        all.extend(self.imported());
        let within = all.range(window.previous_start..window.end);
        within
            .map(|(&at, &count)| (window.day_of(at), count))
            .collect()
    }

    /// Of each source, those that tell the window's edges, and each day's last in both windows for the chart.
    pub fn readings(&self, window: &Window) -> Vec<FollowerReading> {
        let mut chosen = Vec::new();
        for (counts, is_imported) in [(self.public(window), false), (self.imported(), true)] {
            let all = Vec::from_iter(counts.iter().map(|(&at, &count)| reading(at, count)));
            let within = counts.range(window.previous_start..window.end);
            let by_day = BTreeMap::from_iter(within.map(|(&at, _)| (window.day_of(at), at)));
            let mut moments = Vec::from_iter(by_day.into_values());
            moments.extend([window.start, window.end]);
            chosen.extend(needed(&all, &moments, None).into_iter().map(|count| {
                let import = self.imported.get(&count.at).filter(|_| is_imported);
                let imported_from = import.map(|(_, source)| source.clone());
                FollowerReading {
                    count,
                    imported_from,
                }
            }));
        }
        chosen.sort_by_key(|each| each.count.at);
        chosen
    }
}
