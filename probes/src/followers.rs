//! Reads an account's followers from its public profile.

use std::sync::Arc;

use pubverify_messages::message;
use url::Url;

use crate::{
    Catalogue, Count, Obstacle, Probe, Reply, Request,
    address::captured,
    layout::rooted,
    read::{obstacle, with_scope},
    spec::template::Vars,
};

/// One request for a profile, and the way to read its answer.
pub struct FollowerLook {
    /// What to fetch.
    pub request: Request,
    probe: Arc<Probe>,
    vars: Vars,
}

impl FollowerLook {
    /// `None` where `profile` is no profile that shows followers to the public.
    pub fn new(catalogue: &Catalogue, profile: &Url) -> Option<Self> {
        let probe = catalogue.serving(profile).1.clone();
        let spec = probe.followers.as_ref()?;
        let vars = captured(spec.pattern.as_ref(), &catalogue.clean(profile))?;
        Some(Self {
            request: probe.road.get(&spec.road)?.request(&vars)?,
            probe,
            vars,
        })
    }

    /// The count that the reply shows.
    pub fn read(&self, reply: Reply) -> Result<Count, Obstacle> {
        let response = reply?;
        with_scope(&self.probe, &response, |whole| {
            let spec = self.probe.followers.as_ref().filter(|_| response.is_ok());
            let count = spec.and_then(|spec| {
                rooted(whole, &spec.root, &self.vars)
                    .into_iter()
                    .filter(|&scope| spec.needs.all(scope))
                    .find_map(|scope| spec.count.count(scope))
            });
            count.ok_or_else(|| obstacle(&self.probe, whole, message!("probes-no-follower-count")))
        })
    }
}
