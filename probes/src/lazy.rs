//! A probe that is read when it is first needed. A run meets few of the platforms, and reading them all would be most
//! of its start.

use std::{
    cell::Cell,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use crate::Probe;

thread_local! {
    static ARE_PATTERNS_CHECKED: Cell<bool> = const { Cell::new(false) };
}

/// Reads probes whose patterns' syntax is known to be sound, and so does not check it again.
pub fn with_checked_patterns<T>(read: impl FnOnce() -> T) -> T {
    let before = ARE_PATTERNS_CHECKED.replace(true);
    let result = read();
    ARE_PATTERNS_CHECKED.set(before);
    result
}

pub(crate) fn are_patterns_checked() -> bool {
    ARE_PATTERNS_CHECKED.get()
}

/// A [`Probe`], and what is needed of it to choose one for a link.
#[derive(Debug)]
pub struct LazyProbe {
    /// As in the probe.
    pub hosts: Vec<String>,
    pub(crate) any_host: bool,
    whole: LazyLock<Arc<Probe>, Box<dyn FnOnce() -> Arc<Probe> + Send>>,
}

impl LazyProbe {
    /// `head` needs only the hosts. `read` gives the whole.
    pub fn new(head: Probe, read: impl FnOnce() -> Probe + Send + 'static) -> Self {
        Self {
            hosts: head.hosts,
            any_host: head.any_host,
            whole: LazyLock::new(Box::new(|| Arc::new(read()))),
        }
    }
}

impl From<Arc<Probe>> for LazyProbe {
    fn from(probe: Arc<Probe>) -> Self {
        Self {
            hosts: probe.hosts.clone(),
            any_host: probe.any_host,
            whole: LazyLock::new(Box::new(|| probe)),
        }
    }
}

impl Deref for LazyProbe {
    type Target = Arc<Probe>;

    fn deref(&self) -> &Arc<Probe> {
        &self.whole
    }
}
