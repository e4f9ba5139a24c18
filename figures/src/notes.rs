//! Why a figure is null, and what it leaves out.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Figure;

/// What there is to say of one figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    /// The figure's.
    pub path: String,
    /// As a code.
    pub reason: Reason,
    /// How many posts or accounts it concerns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
}

/// The things that can be said of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The window's last day is not over.
    EndsToday,
    /// No page or import has ever given its reads.
    NoReadsShown,
    /// Nothing was read within the window.
    NotReadWithin,
    /// Nothing was read before the window's start.
    NoStart,
    /// A running total fell, so one of its readings is wrong.
    TotalFell,
    /// All readings stop short of the window's end.
    NotReadToEnd,
    /// Those of some posts do.
    PostsNotReadToEnd,
    /// Some posts add nothing, for lack of readings.
    PostsLeftOut,
    /// Some accounts do.
    AccountsLeftOut,
    /// No reading is near an edge, so the total there is an estimate.
    Interpolated,
    /// It rests on counts that are not exact.
    RoundedCounts,
    /// Pages and the owner's data differ more than twofold, so only the owner's is used.
    SourcesDiffer,
    /// The owner's data counts readers, and not reads.
    CountsReaders,
    /// The window before has nothing of the same kind.
    NothingToCompare,
    /// Over a tenth of one of the two windows was not read.
    UnequalSpans,
    /// The window before had no reads.
    NoPreviousReads,
    /// The bounds of the two windows overlap.
    RangesOverlap,
    /// No post has that count.
    NoCounts,
    /// Followers were never read.
    NoFollowers,
    /// Followers were last read over a day before the window's end.
    OldReading,
    /// Some account lacks the figure, and a total without it would pass for a loss.
    NotAllAccounts,
    /// There is no goal.
    NoGoal,
    /// The goal has no date.
    GoalUndated,
    /// The goal's date is not after the window.
    GoalPassed,
    /// The goal is met.
    GoalMet,
    /// The accounts' goals have different dates.
    GoalDatesDiffer,
    /// No post was watched from its publication until it was verified.
    NoneTimed,
    /// None of the claims is settled.
    NoClaimSettled,
}

#[derive(Default)]
pub(crate) struct Notes {
    pub unknowns: Vec<Note>,
    pub caveats: Vec<Note>,
    /// What stands before every path that is noted now.
    pub prefix: String,
}

impl Notes {
    fn note(&self, path: &str, reason: Reason, count: Option<u64>) -> Note {
        let path = format!("{}{path}", self.prefix);
        Note {
            path,
            reason,
            count,
        }
    }

    pub fn unknown(&mut self, path: &str, reason: Reason) {
        self.unknowns.push(self.note(path, reason, None));
    }

    pub fn caveat(&mut self, path: &str, reason: Reason) {
        self.caveats.push(self.note(path, reason, None));
    }

    /// A caveat about so many posts or accounts, unless there are none.
    pub fn count(&mut self, path: &str, reason: Reason, count: u64) {
        if count > 0 {
            self.caveats.push(self.note(path, reason, Some(count)));
        }
    }

    pub fn known<T>(&mut self, path: &str, value: Result<T, Reason>) -> Option<T> {
        value.map_err(|reason| self.unknown(path, reason)).ok()
    }

    pub fn figure(&mut self, path: &str, figure: Figure, if_null: Reason) -> Figure {
        self.known(path, figure.ok_or(if_null))
    }
}
