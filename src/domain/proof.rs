//! What a client is shown of a placement: each day as it was seen, and no label that was not named.

use std::collections::BTreeMap;

use jiff::{Timestamp, ToSpan, civil::Date, tz::TimeZone};
use pubverify_probes::State;
use serde::Serialize;

use super::{
    display_as_json_name,
    message::{Message, message},
    phrase,
    task::{LookRecord, Task, TaskStatus, picture::Caption},
    words::folded,
};

const CLIENT_LABELS: [&str; 6] = ["client", "customer", "brand", "客户", "甲方", "品牌"];

/// A site that fails for days may be down as well as walled, so the summary says so.
const UNSURE_DAYS_TOLD: usize = 3;

/// What the looks of one day found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ProofDay {
    Up,
    /// Seen up, and also seen down or off its terms.
    Partly,
    Down,
    /// There, with another title or text, or off its terms.
    Broken,
    /// Seen, and not verified yet.
    Waiting,
    /// Looked at, with nothing but walls, errors or one miss that was not confirmed.
    Unsure,
    Unseen,
}

display_as_json_name!(ProofDay);

impl ProofDay {
    pub const ALL: [Self; 7] = [
        Self::Up,
        Self::Partly,
        Self::Down,
        Self::Broken,
        Self::Waiting,
        Self::Unsure,
        Self::Unseen,
    ];

    pub fn label(self) -> Message {
        message!("proof-day", name = self.to_string())
    }

    pub fn is_bad(self) -> bool {
        matches!(self, Self::Partly | Self::Down | Self::Broken)
    }

    /// `was_up` is whether an earlier look confirmed the post, and `next` is what the next definite one found.
    fn of_look(look: &LookRecord, was_up: bool, next: Self) -> Self {
        let miss = if look.state == State::Mismatch {
            Self::Broken
        } else {
            Self::Down
        };
        match look.status {
            _ if look.confirmed => Self::Up,
            _ if look.held || look.state == State::Unknown => Self::Unsure,
            TaskStatus::Pending if look.is_miss() && was_up => miss,
            TaskStatus::Pending => Self::Waiting,
            _ if !look.is_miss() => Self::Unsure,
            TaskStatus::Lost => Self::Down,
            TaskStatus::Failed => miss,
            // The first of the two looks that confirm a loss.
            _ if next.is_bad() => next,
            _ => Self::Unsure,
        }
    }

    /// The day, with one more look.
    fn with(self, look: Self) -> Self {
        match (self, look) {
            (Self::Partly, _)
            | (Self::Up, Self::Down | Self::Broken)
            | (Self::Down | Self::Broken, Self::Up) => Self::Partly,
            (Self::Up | Self::Down | Self::Broken, Self::Waiting) | (_, Self::Unsure)
                if self != Self::Unseen =>
            {
                self
            }
            _ => look,
        }
    }
}

/// From the day on which the task was added to the last of its watch so far.
fn days(
    task: &Task,
    looks: &[LookRecord],
    zone: &TimeZone,
    now: Timestamp,
) -> BTreeMap<Date, ProofDay> {
    let date = |time: Timestamp| zone.to_datetime(time).date();
    let end = match task.status {
        TaskStatus::Cancelled => task.status_since.min(task.watch_until),
        _ => task.watch_until.min(now),
    };
    let last = date(looks.last().map_or(end, |look| look.at.max(end)));
    let first = date(task.added_at.max(task.published_at));
    let watched = first.series(1.day()).take_while(|day| *day <= last);
    let mut days: BTreeMap<Date, ProofDay> = watched.map(|day| (day, ProofDay::Unseen)).collect();
    for (look, found) in looks.iter().zip(findings(looks)) {
        let day = days.entry(date(look.at)).or_insert(ProofDay::Unseen);
        *day = day.with(found);
    }
    days
}

/// What each look found, as the looks around it bear out.
fn findings(looks: &[LookRecord]) -> Vec<ProofDay> {
    let first_up = looks.iter().position(|look| look.confirmed);
    let mut found = vec![ProofDay::Unsure; looks.len()];
    let mut next = ProofDay::Unsure;
    for (at, look) in looks.iter().enumerate().rev() {
        found[at] = ProofDay::of_look(look, first_up.is_some_and(|up| up < at), next);
        if found[at] != ProofDay::Unsure {
            next = found[at];
        }
    }
    found
}

pub(crate) struct Placement {
    /// With only the labels that are to be shown.
    pub task: Task,
    pub site: Message,
    /// As the page showed it, if it ever showed one.
    pub title: Option<String>,
    /// A new title or term makes the task forget this, and the looks do not.
    pub first_verified_at: Option<Timestamp>,
    pub days: BTreeMap<Date, ProofDay>,
    pub standing: PlacementStanding,
}

/// How a placement stands or, if its watch was stopped, how it stood then.
pub(crate) struct PlacementStanding {
    pub status: TaskStatus,
    /// Whether its last look confirmed it.
    pub is_up: bool,
    pub is_held: bool,
    pub reason: Message,
    pub stopped_at: Option<Timestamp>,
    /// When it was last seen up, if its watch has run out since.
    pub last_seen_before_end: Option<Timestamp>,
}

impl PlacementStanding {
    fn of(task: &Task, looks: &[LookRecord]) -> Self {
        if task.status != TaskStatus::Cancelled {
            return Self {
                status: task.status,
                is_up: task.is_confirmed(),
                is_held: task.held,
                reason: task.reason.clone(),
                stopped_at: None,
                last_seen_before_end: task.last_confirmed_at.filter(|_| task.has_ended()),
            };
        }
        let last = looks.last();
        Self {
            status: last.map_or(TaskStatus::Pending, |look| look.status),
            is_up: last.is_some_and(|look| look.confirmed),
            is_held: last.is_some_and(|look| look.held),
            reason: last.map_or_else(|| ProofDay::Unseen.label(), |look| look.reason.clone()),
            stopped_at: Some(task.status_since),
            last_seen_before_end: None,
        }
    }

    /// For a client, who must not take an unconfirmed post for a confirmed one.
    pub fn label(&self) -> Message {
        match self.status {
            TaskStatus::Verified if !self.is_up => message!("proof-unconfirmed"),
            _ if self.is_held => phrase::held(),
            status => status.label(),
        }
    }
}

impl Placement {
    pub fn count(&self, kind: ProofDay) -> usize {
        self.days.values().filter(|&&day| day == kind).count()
    }

    pub fn had_bad_days(&self) -> bool {
        self.days.values().any(|day| day.is_bad())
    }
}

/// The client that all the tasks are labelled with, if the owner chose them by that label or lets it be shown.
pub(crate) fn client<'a>(
    tasks: &[Task],
    named_labels: impl Iterator<Item = &'a String>,
) -> Option<String> {
    let mut names = named_labels.map(|name| folded(name.trim()));
    let name = names.find(|name| CLIENT_LABELS.contains(&name.as_str()))?;
    let mut values = tasks.iter().map(|task| {
        let label = task.labels.iter().find(|(own, _)| folded(own) == name);
        label.map(|(_, value)| value)
    });
    let first = values.next()??;
    let is_same =
        |value: Option<&String>| value.is_some_and(|value| folded(value) == folded(first));
    values.all(is_same).then(|| first.clone())
}

pub(crate) struct Proof {
    pub placements: Vec<Placement>,
    pub zone: TimeZone,
    pub made_at: Timestamp,
    pub has_pictures: bool,
    pub client: Option<String>,
    /// The names of the labels that may appear, as [`folded`] spells them.
    shown: Vec<String>,
}

impl Proof {
    pub fn new(
        client: Option<String>,
        shown: &[String],
        zone: TimeZone,
        made_at: Timestamp,
    ) -> Self {
        Self {
            placements: Vec::new(),
            zone,
            made_at,
            has_pictures: false,
            client,
            shown: shown.iter().map(|name| folded(name.trim())).collect(),
        }
    }

    pub fn add(
        &mut self,
        mut task: Task,
        site: Message,
        looks: &[LookRecord],
        captions: &[Caption],
    ) {
        self.has_pictures |= !captions.is_empty();
        task.labels
            .retain(|name, _| self.shown.contains(&folded(name)));
        let last_title = || looks.iter().rev().find_map(|look| look.title.clone());
        self.placements.push(Placement {
            title: task.shown.title.clone().or_else(last_title),
            first_verified_at: looks.iter().find(|look| look.confirmed).map(|look| look.at),
            days: days(&task, looks, &self.zone, self.made_at),
            standing: PlacementStanding::of(&task, looks),
            task,
            site,
        });
    }

    /// How many placements stand how, and how many have not been up throughout.
    pub fn summary(&self) -> Vec<Message> {
        let count = |is_counted: fn(&Placement) -> bool| {
            self.placements.iter().filter(|one| is_counted(one)).count()
        };
        let total = self.placements.len();
        let mut lines = vec![message!(
            "proof-summary",
            total,
            up = count(|one| one.standing.is_up)
        )];
        let recovered = count(|one| one.standing.is_up && one.had_bad_days());
        lines.extend((recovered > 0).then(|| message!("proof-recovered", count = recovered)));
        let unsure =
            count(|one| one.standing.is_up && one.count(ProofDay::Unsure) >= UNSURE_DAYS_TOLD);
        lines.extend(
            (unsure > 0)
                .then(|| message!("proof-long-unsure", count = unsure, days = UNSURE_DAYS_TOLD)),
        );
        let mut others: Vec<(Message, usize)> = Vec::new();
        for standing in self
            .placements
            .iter()
            .filter(|one| !one.standing.is_up)
            .map(|one| one.standing.label())
        {
            match others.iter_mut().find(|(known, _)| *known == standing) {
                Some((_, count)) => *count += 1,
                None => others.push((standing, 1)),
            }
        }
        let others = others
            .into_iter()
            .map(|(standing, count)| message!("proof-so-many", standing, count));
        lines.extend(Some(Message::dotted(others)).filter(|line| !line.is_empty()));
        let stopped = count(|one| one.standing.stopped_at.is_some());
        lines.extend((stopped > 0).then(|| message!("proof-stopped-count", count = stopped)));
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day_of(looks: &[ProofDay]) -> ProofDay {
        looks
            .iter()
            .fold(ProofDay::Unseen, |day, &look| day.with(look))
    }

    #[test]
    fn a_first_miss_is_bad_only_if_the_next_definite_look_bears_it_out() {
        use TaskStatus::{Lost, Pending, Verified};
        let look = |(status, state)| LookRecord {
            status,
            state,
            confirmed: (status, state) == (Verified, State::Live),
            ..LookRecord::default()
        };
        let (up, missed) = ((Verified, State::Live), (Verified, State::NotFound));
        let walled = (Verified, State::Unknown);
        let looks = [
            up,
            missed,
            up,
            missed,
            walled,
            (Lost, State::NotFound),
            (Pending, State::Mismatch),
        ];
        let expected = [
            ProofDay::Up,
            ProofDay::Unsure,
            ProofDay::Up,
            ProofDay::Down,
            ProofDay::Unsure,
            ProofDay::Down,
            ProofDay::Broken,
        ];
        assert_eq!(findings(&looks.map(look)), expected);
    }

    #[test]
    fn a_wall_hides_nothing_that_another_look_saw_and_a_return_hides_no_loss() {
        assert_eq!(day_of(&[ProofDay::Unsure]), ProofDay::Unsure);
        assert_eq!(day_of(&[ProofDay::Up, ProofDay::Unsure]), ProofDay::Up);
        assert_eq!(
            day_of(&[ProofDay::Unsure, ProofDay::Down, ProofDay::Unsure]),
            ProofDay::Down
        );
        assert_eq!(day_of(&[ProofDay::Waiting, ProofDay::Up]), ProofDay::Up);
        assert_eq!(
            day_of(&[ProofDay::Down, ProofDay::Up, ProofDay::Up]),
            ProofDay::Partly
        );
        assert_eq!(
            day_of(&[ProofDay::Up, ProofDay::Broken, ProofDay::Waiting]),
            ProofDay::Partly
        );
    }
}
