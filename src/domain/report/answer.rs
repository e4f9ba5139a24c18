//! The report's first screen: reads and their change, a line an account, the best article, and what needs the owner.

use jiff::SignedDuration;
use pubverify_figures::{ReadsSource, Reason};

use super::{
    ReportBlock, ReportCell, ReportSection, Style, articles,
    context::{Report, ReportAccount, TITLE_LENGTH, short_date, span_of_days, with_aside},
    followers, problems, reads,
};
use crate::domain::{
    kpi::{import::platforms::may_show_impressions, wording},
    message::{Message, message},
    words::shortened,
};

const MOST_ACCOUNTS: usize = 8;
/// Of the problems that still stand, where no table follows.
const MOST_STANDING: usize = 10;
const MOST_PROBLEMS: usize = 4;
/// More accounts than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// The first lines, and a count of the others.
fn folded(mut lines: Vec<Message>, most: usize) -> Vec<Message> {
    if lines.len() > most {
        let count = lines.split_off(most - 1).len();
        lines.push(message!("brief-more", count));
    }
    lines
}

fn items(lines: Vec<Message>, most: usize) -> Vec<Message> {
    let item = |item| message!("brief-item", item);
    folded(lines, most).into_iter().map(item).collect()
}

fn names(report: &Report<'_>, accounts: &[ReportAccount<'_>]) -> Message {
    if accounts.len() > MOST_NAMED {
        return message!("report-accounts", count = accounts.len());
    }
    Message::list(accounts.iter().map(|&account| report.name(account)))
}

fn shows_reads(report: &Report<'_>, account: ReportAccount<'_>) -> bool {
    !report.has_note(account, "period.reads", Reason::NoReadsShown)
}

/// Whether its figure is from pages that may count impressions, and the owner's data has nothing to hold them to.
fn may_be_impressions(
    report: &Report<'_>,
    ReportAccount { input, figures }: ReportAccount<'_>,
) -> bool {
    let since = report.snapshot.inputs.window.previous_start;
    may_show_impressions(&input.platform)
        && figures.period.source == Some(ReadsSource::Pages)
        && input.stated.iter().all(|row| row.end <= since)
        && input.posts.iter().all(|post| post.owner.is_empty())
}

/// The total and its change. It says which accounts those rest on, since a preview shows nothing else.
fn headline(report: &Report<'_>) -> Message {
    const DAY: SignedDuration = SignedDuration::from_hours(24);
    let (period, window) = (
        &report.snapshot.totals.period,
        &report.snapshot.inputs.window,
    );
    let Some(reads) = reads::figure(period) else {
        return message!("report-no-reads");
    };
    let accounts = Vec::from_iter(report.accounts().filter(|&each| shows_reads(report, each)));
    let those = |is_meant: &dyn Fn(&ReportAccount<'_>) -> bool| {
        Vec::from_iter(accounts.iter().copied().filter(is_meant))
    };
    let lacking = those(&|account| {
        let period = &account.figures.period;
        let is_old = |until| window.end.duration_since(until) >= DAY;
        period.reads.is_none() || period.read_until.is_some_and(is_old)
    });
    let unchecked = those(&|&account| may_be_impressions(report, account));
    let doubts = [
        (!lacking.is_empty())
            .then(|| message!("report-lacking", accounts = names(report, &lacking))),
        (!unchecked.is_empty())
            .then(|| message!("report-impressions", accounts = names(report, &unchecked))),
    ];
    let total = message!("report-total-reads", reads = reads.message());
    let total = with_aside(total, Message::clauses(doubts.into_iter().flatten()));
    let compared = those(&|account| account.figures.period.compared_reads.is_some());
    match reads::change(period, window.days()) {
        None => total,
        Some(change) if compared.len() == accounts.len() => {
            message!("report-total-and-change", total, change)
        }
        Some(change) => {
            let accounts = names(report, &compared);
            message!("report-total-and-some-change", total, accounts, change)
        }
    }
}

/// Where an account's line stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineRank {
    /// Details follow.
    Document,
    /// None do, so it gives its own reason for an estimate.
    Brief,
    /// The same, but it comes every evening, and so leaves out what is always so.
    DailyBrief,
}

fn account_reads(report: &Report<'_>, account: ReportAccount<'_>, place: LineRank) -> Message {
    let period = &account.figures.period;
    let Some(reads) = reads::figure(period) else {
        let note = report.notes(account, "period.reads").next();
        return match note.map(|note| note.reason) {
            Some(Reason::NoReadsShown) if place == LineRank::DailyBrief => Message::default(),
            reason => message!("report-account-no-reads", reason = wording::code(reason)),
        };
    };
    let is_usual = period.source == Some(ReadsSource::Pages) && period.read_until.is_none();
    let source =
        (place != LineRank::DailyBrief || !is_usual).then(|| reads::source(report, period));
    let doubt = reads::main_doubt(report, account).filter(|_| place != LineRank::Document);
    let aside = Message::clauses(source.into_iter().chain(doubt));
    with_aside(
        message!("report-total-reads", reads = reads.message()),
        aside,
    )
}

fn account_line(report: &Report<'_>, account: ReportAccount<'_>, place: LineRank) -> Message {
    let change = match reads::change_cell(&account.figures.period) {
        ReportCell::Empty => None,
        ReportCell::Number(_, Style::UnclearChange) if place == LineRank::DailyBrief => None,
        cell => Some(message!("report-account-change", change = cell.message())),
    };
    let reads = account_reads(report, account, place);
    let facts = [Some(reads), change, followers::summary(report, account)];
    let facts = Message::dotted(facts.into_iter().flatten());
    message!("at-place", place = report.name(account), message = facts)
}

fn best_article(report: &Report<'_>) -> Option<Message> {
    let article = articles::ranked(report).next()?;
    let best = message!(
        "report-best-article",
        title = shortened(&article.title, TITLE_LENGTH),
        reads = articles::reads(article).message(),
    );
    let start = article.first_48h_ratio.as_ref();
    let start = start.map(|ratio| message!("report-first-hours", ratio = ratio.to_string()));
    Some(with_aside(best, start.unwrap_or_default()))
}

/// What only the owner can put right, apart from the posts that went wrong.
fn chores(report: &Report<'_>) -> Vec<Message> {
    let mut chores = report.asides.reminders.clone();
    let passed = report
        .accounts()
        .filter(|&each| followers::is_overdue(report, each));
    let passed = Vec::from_iter(passed);
    if !passed.is_empty() {
        let accounts = names(report, &passed);
        chores.push(message!("report-renew-goal", accounts));
    }
    let unfiled = &report.snapshot.inputs.unfiled;
    chores.extend(unfiled.posts.first().map(|post| {
        let title = shortened(&post.title, TITLE_LENGTH);
        message!("report-unfiled", count = unfiled.count, title)
    }));
    chores
}

pub(super) fn section(report: &Report<'_>) -> ReportSection {
    let mut section = ReportSection::new(Message::default());
    section.push(ReportBlock::Lead(headline(report)));
    let accounts = report
        .accounts()
        .map(|each| account_line(report, each, LineRank::Document));
    section.push(ReportBlock::List(accounts.collect()));
    let lines = best_article(report)
        .into_iter()
        .chain([problems::summary(report, &[])]);
    section.blocks.extend(lines.map(ReportBlock::Text));
    let [standing, _] = problems::lines(report, &[]);
    if !standing.is_empty() {
        section.push(ReportBlock::List(folded(standing, MOST_PROBLEMS)));
    }
    section
        .blocks
        .extend(chores(report).into_iter().map(ReportBlock::Text));
    section
}

/// A day's has only what is news that day, since it comes every evening.
pub(super) fn brief(report: &Report<'_>) -> Vec<Message> {
    let window = &report.snapshot.inputs.window;
    let is_daily = window.days() == 1;
    let first = message!(
        "brief-headline",
        days = window.days(),
        dates = span_of_days(short_date(window.from), short_date(window.to)),
        headline = headline(report),
    );
    let has_news = |account: &ReportAccount<'_>| {
        let figures = account.figures;
        !is_daily || figures.period.reads.is_some() || figures.followers.period_gain.is_some()
    };
    let accounts = report.accounts().filter(has_news);
    let place = if is_daily {
        LineRank::DailyBrief
    } else {
        LineRank::Brief
    };
    let accounts = accounts.map(|account| account_line(report, account, place));
    let untold = &report.asides.untold;
    let [standing, others] = problems::lines(report, untold);
    let is_quiet = is_daily && standing.is_empty() && others.is_empty();
    [
        vec![first],
        items(accounts.collect(), MOST_ACCOUNTS),
        Vec::from_iter(best_article(report)),
        Vec::from_iter((!is_quiet).then(|| problems::summary(report, untold))),
        items(standing, MOST_STANDING),
        items(others, MOST_PROBLEMS),
        if is_daily { Vec::new() } else { chores(report) },
    ]
    .concat()
}
