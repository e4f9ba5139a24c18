//! A figure that is cited by its path, as in `{{followers.gap}}`, is filled in with its own name, unit and window.
//! What an agent does not type, it cannot bend.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use pubverify_figures::{TimeSpan, Unit};
use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::facts::{Facts, FigureFact, Provenance, SnapshotSection, WindowFact};
use crate::domain::{
    error::{Error, Result},
    kpi::{self, Failure, wording},
    message::{Language, Message, message},
    words,
};

/// Chinese input methods give full-width braces.
static CITATION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[{｛]{2}([^{}｛｝\r\n]*)[}｝]{2}").expect("a fixed pattern"));

/// A figure that may be cited, and how it would read.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Citable {
    pub path: String,
    /// What `{{path}}` becomes.
    pub text: String,
}

/// Each citation, with its path.
pub(super) fn find(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    CITATION.captures_iter(text).map(|found| {
        let (_, [path]) = found.extract();
        (found.get_match().range(), path.trim())
    })
}

pub(crate) fn is_in(text: &str) -> bool {
    CITATION.is_match(text)
}

/// The citation of a path.
pub(crate) fn of(path: &str) -> String {
    format!("{{{{{path}}}}}")
}

/// The citations on one line that name no confirmed figure.
pub(super) fn failures(line: &str, facts: &Facts<'_>) -> Vec<Failure> {
    let mut causes: Vec<_> = find(line)
        .filter_map(|(_, path)| confirmed(path, facts).err())
        .collect();
    let rest = CITATION.replace_all(line, "");
    if ["{{", "｛｛"].iter().any(|braces| rest.contains(braces)) {
        causes.push(message!("citation-not-closed"));
    }
    causes
        .into_iter()
        .map(|cause| Failure::new("citation", cause))
        .collect()
}

fn confirmed<'a>(
    path: &str,
    facts: &'a Facts<'a>,
) -> std::result::Result<&'a FigureFact<'a>, Message> {
    let citation = of(&words::shortened(path, 80));
    match facts.figure(path) {
        Some(figure) if figure.is_confirmed() => Ok(figure),
        Some(figure) if figure.value.is_none() || figure.basis == Provenance::Unconfirmed => {
            Err(message!("citation-not-confirmed", citation))
        }
        _ => Err(message!("citation-unknown", citation)),
    }
}

/// The text with its citations filled in, or every one that cannot be. The snapshot must have been verified.
pub(crate) fn render(
    text: &str,
    snapshot: &Value,
    language: Language,
) -> std::result::Result<String, Vec<Failure>> {
    let writer = CitationWriter::new(snapshot);
    let mut all = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let on_line = |failure| Failure {
            line: Some(number),
            ..failure
        };
        all.extend(failures(line, &writer.facts).into_iter().map(on_line));
    }
    if !all.is_empty() {
        return Err(all);
    }
    let filled = CITATION.replace_all(text, |found: &regex::Captures<'_>| {
        let figure = writer.facts.figure(found[1].trim());
        figure
            .map(|figure| writer.write(figure, language))
            .unwrap_or_default()
    });
    Ok(filled.into_owned())
}

/// The same for a text that has passed the lint.
pub(crate) fn filled(text: &str, snapshot: &Value, language: Language) -> String {
    let rendered = is_in(text).then(|| render(text, snapshot, language).ok());
    rendered.flatten().unwrap_or_else(|| text.into())
}

/// Which of a snapshot's citations.
#[derive(Default)]
pub(crate) struct CitationFilter {
    /// Only those of this account and its posts.
    pub account: Option<String>,
    /// Only those beyond this path.
    pub after: Option<String>,
}

/// The first `most` of the figures that may be cited. Those of single posts, which may be thousands, come last.
pub(crate) fn list(
    snapshot: &Value,
    selection: &CitationFilter,
    most: usize,
    language: Language,
) -> Result<Vec<Citable>> {
    let writer = CitationWriter::new(snapshot);
    let mut figures = Vec::from_iter(
        writer
            .facts
            .figures
            .iter()
            .filter(|figure| figure.is_confirmed()),
    );
    figures.sort_by_key(|figure| figure.holder.post.map(|post| post.id.is_some()));
    if let Some(account) = &selection.account {
        let known = kpi::accounts(snapshot);
        if !known.contains(&account.as_str()) {
            let (account, known) = (words::shortened(account, 80), Message::list(known));
            return Err(Error::new(message!(
                "citation-no-such-account",
                account,
                known
            )));
        }
        figures
            .retain(|figure| known.len() == 1 || figure.holder.account == Some(account.as_str()));
    }
    if let Some(path) = &selection.after {
        let last = figures.iter().position(|figure| figure.path == *path);
        let last = last.ok_or_else(|| {
            Error::new(message!(
                "citation-no-such-page",
                path = words::shortened(path, 80)
            ))
        })?;
        figures.drain(..=last);
    }
    let citable = |figure: &FigureFact<'_>| Citable {
        path: figure.path.clone(),
        text: writer.write(figure, language),
    };
    Ok(figures.into_iter().take(most).map(citable).collect())
}

struct CitationWriter<'a> {
    facts: Facts<'a>,
    caveats: HashMap<String, Vec<Message>>,
}

impl<'a> CitationWriter<'a> {
    fn new(snapshot: &'a Value) -> Self {
        let mut caveats = HashMap::<_, Vec<_>>::new();
        for remark in kpi::remarks(snapshot) {
            caveats.entry(remark.path).or_default().push(remark.reason);
        }
        Self {
            facts: Facts::of(snapshot),
            caveats,
        }
    }

    /// "日均涨粉 15.7（2027-01-03 至 2027-01-05）".
    fn write(&self, figure: &FigureFact<'_>, language: Language) -> String {
        let value = figure.value.unwrap_or_default().to_string();
        let Some(row) = figure.row else {
            return format!("{} {value}", figure.path);
        };
        let value = match row.unit {
            // No caveat would undo the impression that its sign makes.
            _ if figure.is_unclear() => message!("standing-unclear"),
            Unit::Count | Unit::Posts => figure.certainty.qualify(value),
            Unit::Percent => figure.certainty.qualify(format!("{value}%")),
            Unit::Ratio => message!("citation-ratio", value),
            Unit::Minutes => message!("citation-minutes", value),
        };
        let mut notes = vec![self.holder(figure), time(row.span, self.facts.window)];
        notes.extend(self.caveats_of(&figure.path));
        // Reads earned go on rising until the window is over.
        if row.span == TimeSpan::Window
            && matches!(
                figure.section,
                SnapshotSection::Period | SnapshotSection::Articles
            )
        {
            notes.extend(self.caveats_of("inputs.window"));
        }
        let message = message!(
            "citation",
            name = wording::name(&row),
            value,
            notes = Message::clauses(notes)
        );
        language.render(&message.map_text(&words::plain))
    }

    fn caveats_of(&self, path: &str) -> Vec<Message> {
        self.caveats.get(path).cloned().unwrap_or_default()
    }

    /// Whose the figure is, unless it is simply the one account's.
    fn holder(&self, figure: &FigureFact<'_>) -> Message {
        let mut parts = Vec::new();
        if let Some(agent) = figure.holder.agent {
            return message!("citation-agent", agent);
        }
        if let Some(post) = figure.holder.post {
            parts.push(match post.title {
                Some(title) => message!("citation-title", title = words::shortened(title, 40)),
                None => message!("citation-post", id = post.id.unwrap_or_default()),
            });
        }
        let count = self.facts.accounts.len();
        match figure.holder.account {
            _ if count < 2 => {}
            Some(account) => parts.push(message!("citation-account", account)),
            None if figure.holder.post.is_none() => {
                parts.push(message!("citation-accounts", count))
            }
            None => {}
        }
        Message::list(parts)
    }
}

fn time(span: TimeSpan, window: WindowFact) -> Message {
    let days = window.whole_days();
    let Some((from, to)) = window.dates else {
        return match span {
            TimeSpan::Window => message!("citation-in-days", days),
            TimeSpan::Before => message!("citation-in-days-before", days),
            TimeSpan::Start => message!("citation-days-ago", days),
            TimeSpan::First48Hours => message!("citation-first-hours"),
            TimeSpan::End => message!(
                "citation-as-of",
                day = window
                    .collected_on
                    .map(|day| day.to_string())
                    .unwrap_or_default()
            ),
        };
    };
    let (from, to) = (from.to_string(), to.to_string());
    match span {
        TimeSpan::Window => message!("citation-from-to", from, to),
        TimeSpan::Before => message!("citation-days-before", days, from),
        TimeSpan::Start => message!("citation-at-start", from),
        TimeSpan::First48Hours => message!("citation-first-hours"),
        TimeSpan::End => message!("citation-as-of", day = to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::kpi::tests::team_example;

    fn chinese(text: &str) -> String {
        render(text, &team_example(), Language::Chinese).unwrap()
    }

    #[test]
    fn a_team_s_figure_says_whose_it_is() {
        assert!(chinese("{{followers.current}}").contains("1994（2 个账号合计；截至 2027-01-17"));
        assert!(
            chinese("{{accounts.csdn-main.period.reads}}")
                .contains("750（账号 csdn-main；2027-01-11 至 2027-01-17")
        );
        assert!(chinese("{{articles[0].reads}}").contains("500（《如何确认文章已经发布》"));
    }

    #[test]
    fn a_figure_is_rendered_with_its_caveats() {
        let text = render(
            "{{content.total_reads}}",
            &team_example(),
            Language::English,
        )
        .unwrap();
        assert!(text.contains("leaves out"), "{text}");
    }

    #[test]
    fn reads_earned_say_that_their_window_is_not_over() {
        let mut input = team_example()["inputs"].take();
        input["window"]["ends_today"] = true.into();
        let snapshot = kpi::team::compute(&input).unwrap();
        let text = render("{{period.reads_change_pct}}", &snapshot, Language::English).unwrap();
        assert!(text.contains("-25%"), "{text}");
        assert!(text.contains("its last day is not over"), "{text}");
    }

    #[test]
    fn full_width_braces_and_dotted_indexes_cite_the_same_figure() {
        assert_eq!(
            chinese("｛｛ articles.0.reads ｝｝"),
            chinese("{{articles[0].reads}}")
        );
    }

    #[test]
    fn every_figure_that_may_be_cited_has_a_name_and_is_confirmed() {
        for Citable { path, .. } in list(
            &team_example(),
            &CitationFilter::default(),
            usize::MAX,
            Language::English,
        )
        .unwrap()
        {
            assert!(pubverify_figures::lookup(&path).is_some(), "{path}");
            assert!(!path.contains("unconfirmed"), "{path}");
        }
    }
}
