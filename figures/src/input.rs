//! The facts that a snapshot is computed from.

use jiff::{Timestamp, civil::Date};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The readings of some accounts around a window, and what their agents did.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Inputs")]
pub struct Input {
    /// Always 3.
    pub schema_version: u32,
    /// The days that it covers.
    pub window: WindowInput,
    /// One at least.
    pub accounts: Vec<AccountInput>,
    /// Those that answer for the accounts, or did something within the window.
    pub agents: Vec<AgentInput>,
    /// What went wrong within the window, oldest first.
    pub problems: Vec<Problem>,
    /// Posts that were added within the window and belong to no account, so that no figure counts them.
    pub unfiled: Unfiled,
    /// Other people's figures, which a review may compare with.
    pub benchmarks: Vec<Benchmark>,
}

/// Whole local days. The window before it has as many, and ends at its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Days")]
pub struct WindowInput {
    /// The first day.
    #[schemars(with = "String")]
    pub from: Date,
    /// The last day.
    #[schemars(with = "String")]
    pub to: Date,
    /// The zone of those days.
    pub timezone: String,
    /// Whether its last day was not over yet.
    pub ends_today: bool,
    /// The midnight at which the window before starts.
    #[schemars(with = "String")]
    pub previous_start: Timestamp,
    /// The midnight before `from`.
    #[schemars(with = "String")]
    pub start: Timestamp,
    /// The midnight after `to`.
    #[schemars(with = "String")]
    pub end: Timestamp,
}

impl WindowInput {
    /// How many days it has.
    pub fn days(&self) -> i64 {
        self.to.duration_since(self.from).as_hours() / 24 + 1
    }

    /// The moments at which totals are needed.
    pub fn edges(&self) -> [Timestamp; 3] {
        [self.previous_start, self.start, self.end]
    }

    pub(crate) fn current(&self) -> Interval {
        self.start..self.end
    }

    pub(crate) fn previous(&self) -> Interval {
        self.previous_start..self.start
    }
}

pub(crate) type Interval = std::ops::Range<Timestamp>;

/// One account, with its posts.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "AccountInput")]
pub struct AccountInput {
    /// As the configuration has it.
    pub name: String,
    /// Its platform's name.
    pub platform: String,
    /// The goal that was in force on the window's last day.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// When its first post was added.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub watched_since: Option<Timestamp>,
    /// Whether its imports count readers, and not reads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counts_readers: bool,
    /// Oldest first.
    pub followers: Vec<FollowerReading>,
    /// The reads that its back end gives for the whole account.
    pub stated: Vec<Stated>,
    /// Its tasks, and the posts that only its imports list.
    pub posts: Vec<PostInput>,
}

/// A number of followers to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// How many.
    pub target: u64,
    /// By when.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub date: Option<Date>,
}

/// How closely a count follows the real one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ReadingPrecision")]
pub enum ReadingPrecision {
    /// To the unit.
    #[default]
    Exact,
    /// Shortened, as in `1.2万`.
    Rounded,
    /// A lower bound, as in `10万+`.
    AtLeast,
}

/// A running total at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadingInput {
    /// When it was read.
    #[schemars(with = "String")]
    pub at: Timestamp,
    /// The count.
    pub value: u64,
    /// Exact where it is absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub precision: ReadingPrecision,
}

/// An account's followers at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FollowerReading {
    /// The count, with its time.
    pub count: ReadingInput,
    /// The source that the owner named. Absent for a public page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub imported_from: Option<String>,
}

/// The reads that a back end states for one day, or for several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "StatedReads")]
pub struct Stated {
    /// The midnight before its first day.
    #[schemars(with = "String")]
    pub start: Timestamp,
    /// The midnight after its last, or when it was read if that day had yet to end.
    #[schemars(with = "String")]
    pub end: Timestamp,
    /// The reads.
    pub value: u64,
    /// Exact where it is absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub precision: ReadingPrecision,
}

/// One post, with the readings nearest to each moment at which its total is needed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "PostInput")]
pub struct PostInput {
    /// Its task's, or else what the import calls it.
    pub id: String,
    /// Its link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Its title at the window's end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Where it is, if that is not its account's platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<String>,
    /// The id of the article that it is a copy of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub article: Option<String>,
    /// At the window's end.
    pub status: EndStatus,
    /// Whether it was still pending then because looks found it not out yet, and not for a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_out: bool,
    /// Why it counts for nothing, if it is not the account's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub foreign: Option<Foreign>,
    /// When it was published.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub published_at: Option<Timestamp>,
    /// Whether `published_at` is only when it was added, so that it may be of any age.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undated: bool,
    /// When it was found gone for good, if that was before the window's end. Its last reading is then final.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub gone_at: Option<Timestamp>,
    /// From its publication to the look that first verified it, if it was watched all that while.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_to_visible: Option<u64>,
    /// The reads that its public page showed, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub page: Vec<ReadingInput>,
    /// The running totals of reads in the owner's data, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owner: Vec<ReadingInput>,
    /// Its reads by the day or the period in the owner's data.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stated: Vec<Stated>,
    /// Its other counts, as they were last read before the window's end.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reactions: Reactions,
}

impl PostInput {
    /// The moment at which its total is known to be 0.
    pub(crate) fn known_publication(&self) -> Option<Timestamp> {
        self.published_at.filter(|_| !self.undated)
    }

    pub(crate) fn appeared_within(&self, interval: &Interval) -> bool {
        self.published_at.is_some_and(|at| interval.contains(&at))
    }

    pub(crate) fn has_reads(&self) -> bool {
        !(self.page.is_empty() && self.owner.is_empty() && self.stated.is_empty())
    }
}

/// A count that is absent was not shown, which is never 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reactions {
    /// Favourites or bookmarks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub favorites: Option<u64>,
    /// Likes or upvotes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub likes: Option<u64>,
    /// Comments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comments: Option<u64>,
    /// Shares or reposts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares: Option<u64>,
    /// Whether any of them is rounded, or only a lower bound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounded: bool,
}

/// A post's status at the window's end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PostStatus")]
pub enum EndStatus {
    /// Not confirmed yet.
    #[default]
    Pending,
    /// A logged-out reader saw it.
    Verified,
    /// It never became visible.
    Failed,
    /// No look could tell.
    Unknown,
    /// It was verified, and then taken down.
    Lost,
    /// Its watch was called off.
    Cancelled,
    /// Its whole host was answering "not found".
    Held,
    /// It had no task then. An import lists it, or it was found later.
    Unwatched,
}

/// Why a post that was filed under an account is not that account's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Foreign {
    /// Its page shows somebody else.
    AnotherAuthor,
    /// Its page shows no author, and the account's own data does not list it.
    NoAuthor,
}

/// What one agent did within the window.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "AgentInput")]
pub struct AgentInput {
    /// As the configuration has it.
    pub name: String,
    /// Those that it made within the window, and older ones that were found false or lost within it.
    pub claims: Vec<ClaimInput>,
    /// How often pubverify had to tell the owner of a job's start or end in its place.
    pub missed_reports: u32,
}

/// A post that an agent said it had published.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ClaimInput")]
pub struct ClaimInput {
    /// The task. Absent for an expected post that never came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// At the window's end.
    pub outcome: ClaimResult,
    /// As for a post.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds_to_visible: Option<u64>,
}

/// What became of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ClaimResult")]
pub enum ClaimResult {
    /// A logged-out reader saw the post.
    Verified,
    /// It was never true.
    False,
    /// The post was there, and was taken down.
    Lost,
    /// No look has settled it.
    Undecided,
}

/// One thing that went wrong.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ProblemInput")]
pub struct Problem {
    /// What it was.
    pub kind: ProblemKind,
    /// When it was found.
    #[schemars(with = "String")]
    pub date: Date,
    /// Of the task or the job.
    pub id: String,
    /// The post's title or link, or the job's name.
    pub title: String,
    /// A name that pubverify gave the job, as a code and its arguments, so that it can be read in any language.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Value>,
    /// The post's link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The post's platform.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<String>,
    /// Who answers for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// What a reader found in the post's place, as a verdict's `state`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Absent if it still stood at the window's end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

/// The things that can go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ProblemType")]
pub enum ProblemKind {
    /// A post did not become visible.
    PostFailed,
    /// A verified post was taken down.
    PostLost,
    /// A post that looks cannot see has left the owner's own list.
    PostUnlisted,
    /// A post was somebody else's.
    AnotherAuthor,
    /// An expected post never came.
    NeverHandedIn,
    /// A job failed.
    JobFailed,
    /// A job ran late.
    JobOverdue,
}

/// How a post's trouble ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It was verified afterwards.
    CameBack,
    /// Another copy of its article was verified on the same account.
    SentAgain,
    /// Its watch was called off.
    Cancelled,
}

/// Posts of no account.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Unfiled {
    /// How many there are.
    pub count: u64,
    /// The first few.
    pub posts: Vec<UnfiledPost>,
}

/// A post of no account.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnfiledPost {
    /// Its task's.
    pub id: String,
    /// Its title, or else its link.
    pub title: String,
    /// Its link.
    pub url: String,
}

/// Somebody else's figure.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "BenchmarkInput")]
pub struct Benchmark {
    /// What it measures.
    pub name: String,
    /// The figure.
    pub value: Number,
    /// Who published it.
    pub source: String,
    /// When it was measured.
    pub date: String,
}
