//! The table of figures. A row gives a figure its place in the JSON, its line in the schema, and its meaning to
//! citations, the lint and the report. To add a figure, add its row here, and the compiler asks for its formula.

use std::sync::Arc;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Basis, Direction, Figure, ReadsSource,
    input::{EndStatus, Foreign},
};

/// What a figure is counted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// So many of its subject.
    Count,
    /// So many posts.
    Posts,
    /// Hundredths.
    Percent,
    /// So many times another figure.
    Ratio,
    /// Minutes.
    Minutes,
}

/// The time that a figure is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeSpan {
    /// What happened within the window.
    Window,
    /// What happened within the equally long window before.
    Before,
    /// How things stood at the window's start.
    Start,
    /// How things stood at the window's end.
    End,
    /// The first 48 hours of each post.
    First48Hours,
}

/// What a figure measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Reads or views.
    Reads,
    /// An account's followers.
    Followers,
    /// Favourites or bookmarks.
    Favorites,
    /// Likes or upvotes.
    Likes,
    /// Comments.
    Comments,
    /// Shares or reposts.
    Shares,
    /// Posts, and what became of them.
    Posts,
    /// Agents' jobs.
    Jobs,
}

/// One figure's meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FigureRow {
    /// Where it stands, with `[]` for an index and `*` for a name: `content.posts[]`, `agents.*`.
    pub section: &'static str,
    /// The last part of its path.
    pub field: &'static str,
    /// What it is counted in.
    pub unit: Unit,
    /// The time that it is about.
    pub span: TimeSpan,
    /// What it measures.
    pub subject: Subject,
}

impl FigureRow {
    /// Such as `content.posts[].reads`.
    pub fn path(&self) -> String {
        format!("{}.{}", self.section, self.field)
    }

    /// The code of what people call it, such as `posts-reads`.
    pub fn name(&self) -> String {
        let section = self.section.trim_end_matches(['.', '*', '[', ']']);
        let innermost = section.rsplit('.').next().unwrap_or(section);
        format!("{innermost}-{}", self.field)
    }
}

type RowSpec = (&'static str, Unit, TimeSpan, Subject);

/// Makes a struct of a section's rows. What follows `with` is no figure.
macro_rules! section {
    (
        $(#[$attribute:meta])*
        $name:ident { $($(#[$about:meta])* $field:ident: $unit:ident, $span:ident, $subject:ident;)* }
        $(with { $($(#[$extra_about:meta])* $extra:ident: $kind:ty,)* })?
    ) => {
        #[derive(Clone, Debug, Serialize, JsonSchema)]
        $(#[$attribute])*
        pub struct $name {
            $($(#[$about])* pub $field: Figure,)*
            $($($(#[$extra_about])* pub $extra: $kind,)*)?
        }

        impl $name {
            const COLUMNS: &[RowSpec] = &[$((stringify!($field), Unit::$unit, TimeSpan::$span, Subject::$subject)),*];
        }
    };
}

section! {
    /// Reads that were earned within the window, against the window before.
    #[schemars(rename = "PeriodFigures")]
    Period {
        /// The estimate.
        reads: Count, Window, Reads;
        /// The least that it can be.
        reads_low: Count, Window, Reads;
        /// The most that it can be. Null if nothing bounds it, and `reads` is then "at least".
        reads_high: Count, Window, Reads;
        /// The estimate for the equally long window before.
        previous_reads: Count, Before, Reads;
        /// The part of the window's reads that has its like in the window before.
        compared_reads: Count, Window, Reads;
        /// That like: the same accounts and posts, from the same sources.
        compared_previous_reads: Count, Before, Reads;
        /// 100 × (compared_reads − compared_previous_reads) ÷ compared_previous_reads.
        reads_change_pct: Percent, Window, Reads;
        /// The part of `reads` that rests on the owner's data.
        imported_reads: Count, Window, Reads;
    } with {
        /// Null when `reads` is.
        basis: Option<Basis>,
        /// `unclear` unless the bounds of the two windows lie apart.
        direction: Direction,
        /// Where `reads` comes from.
        source: Option<ReadsSource>,
        /// The time of the newest reading, if that is well before the window's end.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<String>")]
        read_until: Option<Timestamp>,
    }
}

section! {
    /// Followers against their goal.
    #[schemars(rename = "FollowerFigures")]
    Followers {
        /// The goal that was in force on the window's last day.
        target: Count, End, Followers;
        /// The estimate at the window's end, or else the last reading.
        current: Count, End, Followers;
        /// The estimate at its start.
        previous: Count, Start, Followers;
        /// current − previous.
        period_gain: Count, Window, Followers;
        /// 100 × current ÷ target.
        completion_pct: Percent, End, Followers;
        /// target − current, or 0 once it is met.
        gap: Count, End, Followers;
        /// gap ÷ the days from the window's last to the goal's date.
        required_daily_gain: Count, End, Followers;
        /// period_gain ÷ the days between its two counts.
        actual_daily_gain: Count, Window, Followers;
        /// actual_daily_gain ÷ required_daily_gain.
        pace_ratio: Ratio, Window, Followers;
    } with {
        /// When `current` was read, if that is over a day before the window's end.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Option<String>")]
        as_of: Option<Timestamp>,
        /// The source that the owner named, if `current` was imported.
        #[serde(skip_serializing_if = "Option::is_none")]
        imported_from: Option<String>,
    }
}

section! {
    /// The sums of some posts' running totals, as they were last read.
    #[schemars(rename = "Totals")]
    Sums {
        /// How many posts.
        post_count: Posts, End, Posts;
        /// Their reads.
        total_reads: Count, End, Reads;
        /// Their favourites.
        total_favorites: Count, End, Favorites;
        /// Their likes.
        total_likes: Count, End, Likes;
        /// Their comments.
        total_comments: Count, End, Comments;
        /// Their shares.
        total_shares: Count, End, Shares;
        /// 100 × favourites ÷ reads, over the posts with both.
        favorite_rate_pct: Percent, End, Favorites;
    }
}

section! {
    /// The posts that were verified at the window's end.
    #[schemars(rename = "ContentFigures")]
    Content {
        /// How many other posts there are.
        left_out_count: Posts, End, Posts;
    } with {
        /// Over the verified posts.
        #[serde(flatten)]
        sums: Sums,
        /// Each of those.
        posts: Vec<Arc<PostFigures>>,
        /// Each of the others.
        left_out: Vec<Arc<LeftOut>>,
    }
}

section! {
    /// One verified post.
    #[schemars(rename = "VerifiedPost")]
    PostFigures {
        /// Its running total.
        reads: Count, End, Reads;
        /// Its favourites.
        favorites: Count, End, Favorites;
        /// Its likes, where it shows them.
        #[serde(skip_serializing_if = "Option::is_none")]
        likes: Count, End, Likes;
        /// Its comments, where it shows them.
        #[serde(skip_serializing_if = "Option::is_none")]
        comments: Count, End, Comments;
        /// Its shares, where it shows them.
        #[serde(skip_serializing_if = "Option::is_none")]
        shares: Count, End, Shares;
        /// 100 × favorites ÷ reads.
        favorite_rate_pct: Percent, End, Favorites;
        /// The estimate of the reads that it earned within the window.
        reads_gain: Count, Window, Reads;
    } with {
        /// Its task's.
        id: String,
    }
}

/// A post that is no part of `content`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "OtherPost")]
pub struct LeftOut {
    /// Its task's.
    pub id: String,
    /// Its link.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// At the window's end.
    pub status: EndStatus,
    /// Present if the reason is not its status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Foreign>,
}

section! {
    /// How verified posts' running totals rose. They only ever rise, so this is not the growth of traffic.
    #[schemars(rename = "GrowthFigures")]
    Growth {
        /// Older posts whose totals are known at both edges.
        post_count: Posts, Window, Posts;
        /// Their total at the start.
        previous_reads: Count, Start, Reads;
        /// Their total at the end.
        current_reads: Count, End, Reads;
        /// current_reads − previous_reads.
        reads_gain: Count, Window, Reads;
        /// 100 × reads_gain ÷ previous_reads.
        reads_growth_pct: Percent, Window, Reads;
        /// Posts that were published within the window.
        new_post_count: Posts, Window, Posts;
        /// What those earned.
        new_post_reads: Count, Window, Reads;
    }
}

section! {
    /// The watched posts that were published within the window, by their status at its end.
    #[schemars(rename = "PublishingFigures")]
    Publishing {
        /// All of them.
        submitted: Posts, Window, Posts;
        /// Seen by a logged-out reader.
        verified: Posts, Window, Posts;
        /// Not confirmed yet.
        pending: Posts, Window, Posts;
        /// Never visible.
        failed: Posts, Window, Posts;
        /// Taken down.
        lost: Posts, Window, Posts;
        /// Behind a wall, or held.
        unknown: Posts, Window, Posts;
        /// No longer watched.
        cancelled: Posts, Window, Posts;
        /// From publication to the look that first verified it, for posts added within an hour of publication.
        median_minutes_to_visible: Minutes, Window, Posts;
    }
}

section! {
    /// One article, over all its copies.
    #[schemars(rename = "ArticleFigures")]
    Article {
        /// The estimate of the reads that it earned within the window.
        reads: Count, Window, Reads;
        /// The reads of its copies in their first 48 hours, where readings tell that and the account's usual.
        #[serde(skip_serializing_if = "Option::is_none")]
        first_48h_reads: Count, First48Hours, Reads;
        /// The sum of those accounts' medians for their latest posts.
        #[serde(skip_serializing_if = "Option::is_none")]
        usual_48h_reads: Count, First48Hours, Reads;
        /// first_48h_reads ÷ usual_48h_reads.
        #[serde(skip_serializing_if = "Option::is_none")]
        first_48h_ratio: Ratio, First48Hours, Reads;
    } with {
        /// Null for a post that is of no article, since it has no title.
        id: Option<String>,
        /// The title that most of its copies have.
        title: String,
        /// Null when `reads` is.
        basis: Option<Basis>,
        /// One for each post.
        copies: Vec<ArticleCopy>,
    }
}

section! {
    /// One copy of an article.
    #[schemars(rename = "CopyFigures")]
    ArticleCopy {
        /// The estimate of the reads that it earned within the window.
        reads: Count, Window, Reads;
    } with {
        /// The post's.
        id: String,
        /// Whose it is.
        account: String,
        /// Where it is.
        platform: String,
        /// Its link.
        url: Option<String>,
        /// At the window's end.
        status: EndStatus,
        /// Whether `reads` rests on the owner's data.
        imported: bool,
    }
}

section! {
    /// What an agent said it had published, against what readers found.
    #[schemars(rename = "AgentRecord")]
    AgentFigures {
        /// Its claims of the window, and older ones that were found false or lost within it.
        claimed: Posts, Window, Posts;
        /// Those that a logged-out reader saw.
        verified: Posts, Window, Posts;
        /// Those that were never true: a draft, a rejection, a hidden copy, or an expected post that never came.
        failed: Posts, Window, Posts;
        /// Those that were there and were taken down, which is no false claim.
        lost: Posts, Window, Posts;
        /// 100 × failed ÷ (verified + failed + lost).
        false_success_pct: Percent, Window, Posts;
        /// As under `publishing`, for its posts.
        median_minutes_to_visible: Minutes, Window, Posts;
        /// Starts and ends of its jobs that pubverify had to announce.
        missed_reports: Count, Window, Jobs;
    }
}

/// These stand only in snapshots of version 2, which may still be cited.
const RETIRED_COMPARISON: &[RowSpec] = &[
    ("reads", Unit::Count, TimeSpan::Window, Subject::Reads),
    (
        "previous_reads",
        Unit::Count,
        TimeSpan::Before,
        Subject::Reads,
    ),
    (
        "reads_change_pct",
        Unit::Percent,
        TimeSpan::Window,
        Subject::Reads,
    ),
];
const RETIRED_READS: &[RowSpec] = &[(
    "unconfirmed_reads",
    Unit::Count,
    TimeSpan::Window,
    Subject::Reads,
)];

const AGENTS: &str = "agents.*";

const SECTIONS: &[(&str, &[RowSpec])] = &[
    ("period", Period::COLUMNS),
    ("followers", Followers::COLUMNS),
    ("content", Sums::COLUMNS),
    ("content", Content::COLUMNS),
    ("content.posts[]", PostFigures::COLUMNS),
    ("growth", Growth::COLUMNS),
    ("unconfirmed", Sums::COLUMNS),
    ("publishing", Publishing::COLUMNS),
    ("articles[]", Article::COLUMNS),
    ("articles[].copies[]", ArticleCopy::COLUMNS),
    (AGENTS, AgentFigures::COLUMNS),
    ("period.unconfirmed", RETIRED_COMPARISON),
    ("period.account_wide", RETIRED_COMPARISON),
    ("articles[]", RETIRED_READS),
    ("articles[].copies[]", RETIRED_READS),
];

/// Every figure of every version.
pub fn rows() -> impl Iterator<Item = FigureRow> {
    SECTIONS.iter().flat_map(|&(section, columns)| {
        columns
            .iter()
            .map(move |&(field, unit, span, subject)| FigureRow {
                section,
                field,
                unit,
                span,
                subject,
            })
    })
}

/// The row of the figure at a path in a snapshot of any version, such as `accounts.main.content.posts[2].reads`.
pub fn lookup(path: &str) -> Option<FigureRow> {
    let (parents, field) = path.rsplit_once('.')?;
    let is_index = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let section = String::from_iter(parents.split_inclusive(['[', ']']).map(|part| {
        match part.strip_suffix(']') {
            Some(index) if is_index(index) => "]",
            _ => part,
        }
    }));
    // A name may hold dots, so only the two ends of its path tell.
    let is_in = |row: &FigureRow| match section.split_once('.') {
        Some(("agents", _)) => row.section == AGENTS,
        Some(("accounts", named)) => named
            .strip_suffix(row.section)
            .is_some_and(|name| name.ends_with('.')),
        _ => row.section == section,
    };
    rows().find(|row| row.field == field && is_in(row))
}
