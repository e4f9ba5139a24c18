//! What the header of a column of counts says: which count, over what time, in what unit.

use crate::input::table::{
    Field, Heading,
    heading::{bare, has_any, in_brackets},
};

pub(super) const COUNTS: [Field; 6] = [
    Field::Reads,
    Field::Likes,
    Field::Favorites,
    Field::Comments,
    Field::Shares,
    Field::Followers,
];

/// The time that a header claims to cover. Of two columns of one count, the first kind is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HeaderSpan {
    /// 累计阅读量
    Total,
    /// 阅读量
    Nothing,
    /// 当日阅读量
    Day,
    /// 阅读量（近7天）, whose days the file does not name.
    Stretch,
}

pub(super) struct CountHeading {
    pub heading: Heading,
    pub claim: HeaderSpan,
    /// What to put after each number, as for 阅读量（万）.
    pub unit: &'static str,
    /// As in 阅读人数 and 阅读(人).
    pub counts_people: bool,
}

const AS_OF: &str = "截至 截止 asof";
const WITHIN: &str = "期间 期内 区间 period";
const TOTAL: &str = "累计 累积 总 截至 total cumulative asof";
const DAY: &str = "当日 当天 单日 每日 新增 daily new";
const STRETCH: &str = "近 昨 今 周 月 天 日 均 last past week month day average";

impl CountHeading {
    pub fn of(name: &str) -> Option<Self> {
        let words = bare(name);
        let remark = in_brackets(name);
        let prefixed = [(TOTAL, HeaderSpan::Total), (DAY, HeaderSpan::Day)]
            .into_iter()
            .find_map(|(prefixes, claim)| {
                let rest = prefixes
                    .split(' ')
                    .find_map(|prefix| words.strip_prefix(prefix))?;
                Some((rest, claim))
            });
        let heading = prefixed
            .and_then(|(rest, _)| Heading::of(rest))
            .or_else(|| Heading::of(name))
            .filter(|heading| COUNTS.contains(&heading.field))?;
        // 期间累计 and 当日累计 add up only those days.
        let remarked = [
            (AS_OF, HeaderSpan::Total),
            (WITHIN, HeaderSpan::Stretch),
            (DAY, HeaderSpan::Day),
            (TOTAL, HeaderSpan::Total),
            (STRETCH, HeaderSpan::Stretch),
        ]
        .into_iter()
        .find(|(known, _)| has_any(&remark, known));
        let claim = remarked
            .or(prefixed)
            .map_or(HeaderSpan::Nothing, |(_, claim)| claim);
        let unit = match remark
            .trim_start_matches("单位")
            .trim_end_matches(['次', '人'])
        {
            "万" | "w" => "万",
            "千" | "k" => "千",
            _ => "",
        };
        // 新增粉丝 is a change, and followers are kept only as a level.
        let is_change = heading.field == Field::Followers && claim > HeaderSpan::Nothing;
        (!is_change).then_some(Self {
            heading,
            claim,
            unit,
            counts_people: words.contains("人数") || remark.contains('人'),
        })
    }
}
