//! The days that a header, a banner or a tab's name limits counts to.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::domain::typed::Written;

#[derive(Clone, Copy)]
pub(super) enum CoveredDays {
    /// 2026.07.14-2026.08.12
    Named { from: Date, to: Date },
    /// 近7天, which ends on a day that the file does not give.
    Unnamed,
}

const DAY: &str = r"20[0-9]{2}[-./年][0-9]{1,2}[-./月][0-9]{1,2}日?|20[0-9]{6}";
const DAY_OF_YEAR: &str = r"[0-9]{1,2}[-./月][0-9]{1,2}日?";
const UNTIL: &str = r"(?: [0-9]{1,2}:[0-9:]+)?\s*(?:[-~–—至到]+|to|and)\s*";
/// 7天, 24小时, 三个月, 30d. A bare 7月 is a month's name.
const LENGTH: &str = concat!(
    r"[0-9一二两三四五六七八九十半]+ ?(?:个?(?:自然)?(?:天|日|小时|周|星期|季度)|个月)",
    r"|[0-9]+[ -]?(?:h|hrs?|hours?|d|days?|weeks?|months?)(?-u:\b)",
);
const RELATIVE: &str = concat!(
    r"(?:最?近|过去) ?[0-9一二两三四五六半]+ ?[月年]|[本上这当]一?个?(?:周|星期|月|季度?)|[今昨本][天日年]",
    r"|(?:last|past|this) (?:week|month|quarter|year)|today|yesterday",
);

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a fixed pattern")
}

static RANGE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("({DAY}){UNTIL}({DAY})")));

/// Times that limit no count: those of the posts that are listed, and of the export's last update.
static BESIDE_THE_POINT: LazyLock<Regex> = LazyLock::new(|| {
    let range = format!("(?:{DAY}|{DAY_OF_YEAR}){UNTIL}(?:{DAY}|{DAY_OF_YEAR})");
    let time = format!("(?:{range}|(?:最?近|过去|(?:the )?[lp]ast)? ?(?:{LENGTH})|{RELATIVE})");
    let published =
        "发[布表文](?:时间|日期)?(?:范围|区间)?|publish(?:ed| date)(?: between| from| in)?";
    let alternatives = [
        format!("(?:{published})[于为在:( ]*{time}"),
        format!(r"{time}[) ]*(?:期间|之间|内)?所?发[布表](?:的|文章|内容|作品|笔记)"),
        r"(?:截[至止]到?|(?:更新|统计|累计)[至到]|as of|until|through)[: ]*(?:[今昨本][天日]|today|yesterday)".into(),
        format!(r"(?:延迟|每隔?|every) ?(?:{LENGTH})"),
    ];
    pattern(&alternatives.join("|"))
});

/// Days with no year, or a label of the period that was counted with something else than days.
static LOOSE_RANGE: LazyLock<Regex> = LazyLock::new(|| {
    let range =
        format!("(?:^|[^0-9])(?:{DAY}|{DAY_OF_YEAR}){UNTIL}(?:{DAY_OF_YEAR}|[0-9]{{1,2}}日)");
    pattern(&format!(
        r"{range}|(?:统计|数据)(?:周期|区间|时段|月份)[:\s]*[0-9]"
    ))
});

/// A date, which is passed over because its 19日 is no length, or else a stretch of time.
static STRETCH: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        "{DAY}|[0-9]{{1,2}} ?月 ?[0-9]{{1,2}} ?日|({LENGTH}|{RELATIVE})"
    ))
});

impl CoveredDays {
    pub fn in_text(text: &str, today: Date) -> Option<Self> {
        let folded: String = text.nfkc().flat_map(char::to_lowercase).collect();
        let text = BESIDE_THE_POINT.replace_all(&folded, "\n");
        if let Some(range) = RANGE.captures(&text) {
            let day = |at: usize| Written::parse(&range[at]).ok().map(|written| written.date);
            return Some(match (day(1), day(2).map(|to| to.min(today))) {
                (Some(from), Some(to)) if from <= to => Self::Named { from, to },
                _ => Self::Unnamed,
            });
        }
        let mut found = STRETCH.captures_iter(&text);
        let is_limited = LOOSE_RANGE.is_match(&text) || found.any(|found| found.get(1).is_some());
        is_limited.then_some(Self::Unnamed)
    }
}
