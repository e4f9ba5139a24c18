//! What became of the posts that were published, and of what agents claimed.

use crate::{
    AgentFigures, Figure, Publishing, Reason,
    input::{AccountInput, AgentInput, ClaimResult, EndStatus, WindowInput},
    notes::Notes,
    number::{doubled_median, percent, ratio, whole},
};

fn median_minutes(seconds: impl Iterator<Item = Option<u64>>) -> Figure {
    ratio(doubled_median(seconds.flatten())?, 2 * 60, 1)
}

pub(crate) fn publishing(
    accounts: &[&AccountInput],
    window: &WindowInput,
    notes: &mut Notes,
) -> Publishing {
    let all = accounts.iter().flat_map(|account| &account.posts);
    let posts = Vec::from_iter(all.filter(|post| {
        post.status != EndStatus::Unwatched
            && post.foreign.is_none()
            && post.appeared_within(&window.current())
    }));
    let count = |statuses: &[EndStatus]| {
        let those = posts.iter().filter(|post| statuses.contains(&post.status));
        whole(those.count())
    };
    Publishing {
        submitted: whole(posts.len()),
        verified: count(&[EndStatus::Verified]),
        pending: count(&[EndStatus::Pending]),
        failed: count(&[EndStatus::Failed]),
        lost: count(&[EndStatus::Lost]),
        unknown: count(&[EndStatus::Unknown, EndStatus::Held]),
        cancelled: count(&[EndStatus::Cancelled]),
        median_minutes_to_visible: notes.figure(
            "publishing.median_minutes_to_visible",
            median_minutes(posts.iter().map(|post| post.seconds_to_visible)),
            Reason::NoneTimed,
        ),
    }
}

pub(crate) fn agent(agent: &AgentInput, notes: &mut Notes) -> AgentFigures {
    let count = |outcome: ClaimResult| {
        let those = agent.claims.iter().filter(|claim| claim.outcome == outcome);
        those.count() as u64
    };
    let [verified, failed, lost] =
        [ClaimResult::Verified, ClaimResult::False, ClaimResult::Lost].map(count);
    AgentFigures {
        claimed: whole(agent.claims.len()),
        verified: whole(verified),
        failed: whole(failed),
        lost: whole(lost),
        false_success_pct: notes.figure(
            "false_success_pct",
            percent(failed, verified + failed + lost, 1),
            Reason::NoClaimSettled,
        ),
        median_minutes_to_visible: notes.figure(
            "median_minutes_to_visible",
            median_minutes(agent.claims.iter().map(|claim| claim.seconds_to_visible)),
            Reason::NoneTimed,
        ),
        missed_reports: whole(agent.missed_reports),
    }
}
