//! A random few months, as a list of steps.

use fastrand::Rng;
use jiff::SignedDuration;

use super::{
    blog::{Change, ListKind, PAGE_SIZE, Software},
    world::{Fate, NetworkFault, SITES, SiteFault},
};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
/// Shorter than evidence is kept, so that none may go.
const LONGEST: i64 = 70 * DAY;
const EPISODES: usize = 12;
const MOST_POSTS: usize = 7;
const MOST_BLOG_POSTS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// So much time passes, and the runner does all that is due.
    Run(SignedDuration),
    Publish {
        site: usize,
    },
    Befall {
        post: usize,
        fate: Fate,
    },
    Site(usize, Option<SiteFault>),
    Network(Option<NetworkFault>),
    /// How far the clock is off from now on.
    Clock(SignedDuration),
    ChannelIsDown(bool),
    Blog(Change),
    /// The blog's next post is handed in by its title, or else a title that never comes.
    Await {
        will_come: bool,
    },
    /// The runner is killed in the middle of a look at this post, and started again.
    Kill {
        post: usize,
    },
}

struct Author {
    random: Rng,
    steps: Vec<Step>,
    posts: usize,
    elapsed: i64,
    software: Software,
    blog_posts: usize,
}

pub(super) fn write(seed: u64) -> Vec<Step> {
    let mut author = Author {
        random: Rng::with_seed(seed),
        steps: Vec::new(),
        posts: 0,
        elapsed: 0,
        software: Software::default(),
        blog_posts: 0,
    };
    author.install_blog();
    for site in [0, 0, 1, 2] {
        author.publish(site);
    }
    author.run(5 * MINUTE);
    for _ in 0..EPISODES {
        author.episode();
    }
    author.calm();
    author.steps
}

impl Author {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    fn run(&mut self, seconds: i64) {
        self.elapsed += seconds;
        self.steps
            .push(Step::Run(SignedDuration::from_secs(seconds)));
    }

    /// A few runs with these pauses, and now and then a second mishap between them.
    fn runs(&mut self, pauses: &[i64]) {
        for _ in 0..self.random.usize(1..=4) {
            let pause = self.pick(pauses);
            self.run(pause);
            match self.random.usize(..16) {
                0 => self.befall(),
                1 => self.kill(),
                2 => self.wrong_clock(&[100 * DAY, 3_000 * DAY]),
                3..=6 => self.change_blog(),
                _ => {}
            }
        }
    }

    fn episode(&mut self) {
        let site = self.random.usize(..SITES);
        let is_channel_down = self.random.usize(..6) == 0;
        if is_channel_down {
            self.steps.push(Step::ChannelIsDown(true));
        }
        match self.random.usize(..10) {
            0 if self.posts < MOST_POSTS => self.publish(site),
            0..=2 => self.befall(),
            3 | 4 => self.site_fault(site),
            5..=7 => self.network_fault(),
            8 => self.wrong_clock(&[100 * DAY, 3 * DAY, 8 * HOUR, -2 * HOUR, -100 * DAY]),
            _ => self.sleep(),
        }
        if is_channel_down {
            self.steps.push(Step::ChannelIsDown(false));
        }
        self.runs(&[5 * MINUTE, HOUR, DAY]);
    }

    fn publish(&mut self, site: usize) {
        self.posts += 1;
        self.steps.push(Step::Publish { site });
    }

    fn install_blog(&mut self) {
        use ListKind::{Index, Linked, Plain, PlainWithSitemap, WordPress};
        self.software = Software {
            list: self.pick(&[WordPress, Linked, Plain, PlainWithSitemap, Index]),
            has_entry_ids: self.random.bool(),
            dates_pages: self.random.bool(),
        };
        self.steps.push(Step::Blog(Change::Install(self.software)));
    }

    fn change_blog(&mut self) {
        let Software {
            list,
            has_entry_ids,
            dates_pages,
        } = self.software;
        // With neither, nothing tells an old post under a new name from a new post.
        let may_rename = dates_pages || (has_entry_ids && list == ListKind::Plain);
        let has_titles = self.software.has_titles();
        let change = match self.random.usize(..9) {
            0..=3 if self.blog_posts < MOST_BLOG_POSTS => {
                for _ in 0..self.pick(&[1, 1, 2, PAGE_SIZE + 2]) {
                    if has_titles && self.random.usize(..4) == 0 {
                        self.steps.push(Step::Await { will_come: true });
                    }
                    self.blog_posts += 1;
                    self.steps.push(Step::Blog(Change::Publish));
                }
                return;
            }
            4 if has_titles => return self.steps.push(Step::Await { will_come: false }),
            5 if may_rename => Change::Rename(self.random.usize(..100)),
            6 => Change::Rebuild,
            7 => Change::Break(self.random.usize(..3) > 0),
            _ => Change::Respell,
        };
        self.steps.push(Step::Blog(change));
    }

    fn befall(&mut self) {
        let post = self.random.usize(..self.posts);
        let fate = self.pick(&[
            Fate::Removed,
            Fate::Deleted,
            Fate::Deleted,
            Fate::Replaced,
            Fate::Up,
        ]);
        self.steps.push(Step::Befall { post, fate });
    }

    fn kill(&mut self) {
        let post = self.random.usize(..self.posts);
        self.steps.push(Step::Kill { post });
    }

    fn sleep(&mut self) {
        let pause = self.random.i64(2..30) * DAY;
        self.run(pause.min(LONGEST - self.elapsed).max(HOUR));
    }

    /// Plain misses are held for a day at most, so an outage of those is shorter.
    fn pauses(is_plain_miss: bool) -> &'static [i64] {
        if is_plain_miss {
            &[30, 5 * MINUTE, 6 * MINUTE, HOUR, 5 * HOUR]
        } else {
            &[30, 5 * MINUTE, HOUR, DAY, DAY]
        }
    }

    fn site_fault(&mut self, site: usize) {
        use SiteFault::{NotFound, Panic, Unreachable, Wall};
        let fault = self.pick(&[Wall, Unreachable, NotFound, NotFound, Panic]);
        self.steps.push(Step::Site(site, Some(fault)));
        self.runs(Self::pauses(fault == NotFound));
        if fault != NotFound && self.random.bool() {
            self.network_fault();
        }
        self.steps.push(Step::Site(site, None));
    }

    fn network_fault(&mut self) {
        let fault = self.pick(&NetworkFault::ALL);
        self.steps.push(Step::Network(Some(fault)));
        if self.random.usize(..4) == 0 {
            self.sleep();
        }
        self.runs(Self::pauses(fault == NetworkFault::NotFound));
        self.steps.push(Step::Network(None));
    }

    fn wrong_clock(&mut self, offsets: &[i64]) {
        let offset = self.pick(offsets);
        self.steps
            .push(Step::Clock(SignedDuration::from_secs(offset)));
        for _ in 0..self.random.usize(1..=2) {
            self.run(5 * MINUTE);
        }
        self.steps.push(Step::Clock(SignedDuration::ZERO));
    }

    /// Time for the daily look, a hold of a day, the second look, and the channel's longest wait.
    fn calm(&mut self) {
        self.steps.push(Step::Blog(Change::Break(false)));
        for pause in [
            5 * MINUTE,
            DAY,
            5 * MINUTE,
            DAY,
            5 * MINUTE,
            DAY,
            5 * MINUTE,
        ] {
            self.run(pause);
        }
    }
}
