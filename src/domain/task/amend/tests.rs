use proptest::{option, prelude::*, sample::select};

use super::*;
use crate::{
    config::Config,
    domain::{
        access::roles::Caller,
        id::TaskId,
        task::merge::{Merge, merge},
        team::Role,
    },
    testing::{config, seeded},
};

static CONFIG: std::sync::LazyLock<Config> = std::sync::LazyLock::new(|| {
    config(
        "timezone = 'Asia/Shanghai'
        agent = [{ name = 'writer', role = 'platform' }, { name = 'rival', role = 'platform' }]
        account = [
            { name = 'main', platform = 'csdn', agent = 'writer' },
            { name = 'second', platform = 'csdn', agent = 'writer' },
        ]",
    )
});

fn hour(number: i64) -> Timestamp {
    after(
        Timestamp::constant(1_799_136_000, 0),
        SignedDuration::from_hours(number),
    )
}

fn context(now: Timestamp) -> ChangeContext<'static> {
    ChangeContext {
        team: CONFIG.team(),
        rules: CONFIG.rules("csdn", None),
        now,
    }
}

fn agent(name: &str) -> Requester {
    Requester::from(&Caller::Agent {
        name: name.into(),
        role: Role::Platform,
    })
}

fn plain_request(agent: &str) -> WatchRequest {
    WatchRequest {
        url: "https://blog.csdn.net/a/article/details/1".into(),
        platform: "csdn".into(),
        post_id: Some("1".into()),
        added_by: Some(agent.into()),
        ..WatchRequest::default()
    }
}

/// A post of the account `main`, which `writer` added at hour 0.
fn writer_s_task() -> Task {
    let request = WatchRequest {
        account: Some("main".into()),
        ..plain_request("writer")
    };
    let mut task = add(request, &agent("writer"), context(hour(0)))
        .unwrap()
        .task;
    task.id = TaskId(2);
    task
}

prop_compose! {
    fn request(agent: &'static str)(
        title in option::of("[ab]"),
        published in option::of(prop_oneof![-30..30i64, 0..100_000i64]),
        watch_hours in option::of(0..2_000i64),
        account in option::of(select(vec!["main", "second"])),
    ) -> WatchRequest {
        WatchRequest {
            title,
            published_at: published.map(hour),
            watch_for: watch_hours.map(SignedDuration::from_hours),
            account: account.map(String::from),
            ..plain_request(agent)
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_adds_by_its_agent_delay_end_or_move_a_task(
        adds in prop::collection::vec((0..20i64, request("writer")), 1..12),
    ) {
        let first = writer_s_task();
        let mut task = first.clone();
        let mut hours = 0;
        for (pause, request) in adds {
            hours += pause;
            if let Ok(amended) = add_again(&task, request, &[agent("writer")], context(hour(hours))) {
                prop_assert_eq!(amended.history.is_empty(), amended.task == task);
                task = amended.task;
            }
            prop_assert!(task.started_at() <= first.started_at());
            prop_assert!(task.watch_until >= first.watch_until);
            prop_assert_eq!(&task.account, &first.account);
        }
    }

    #[test]
    fn another_agent_reaches_a_task_neither_by_an_add_nor_by_a_merge(
        request in request("rival"),
        link_id in select(vec![1, 3]),
    ) {
        let task = writer_s_task();
        let context = context(hour(1));
        prop_assert!(add_again(&task, request.clone(), &[agent("rival")], context).is_err());

        // With no requesters on record, as in store 1.
        let mut link = Task::new(request, context.rules, context.now);
        link.id = TaskId(link_id);
        let is_refused = matches!(merge(&link, &task, context), Merge::Refused { .. });
        prop_assert!(is_refused);
    }
}

#[test]
fn the_owner_s_short_link_has_only_the_reach_of_an_agent_that_changed_it() {
    let context = context(hour(1));
    let owner = Requester::from(&Caller::Local);
    let with_no_agent = |account: Option<&str>| WatchRequest {
        added_by: None,
        account: account.map(String::from),
        ..plain_request("")
    };
    let known = add(with_no_agent(None), &owner, context).unwrap().task;
    let mut link = add(with_no_agent(Some("main")), &owner, context)
        .unwrap()
        .task;
    link.id = TaskId(1);
    assert!(matches!(
        merge(&link, &known, context),
        Merge::Merged { .. }
    ));

    let retitle = WatchRequest {
        title: Some("Another".into()),
        ..plain_request("writer")
    };
    let link = add_again(&link, retitle, &[agent("writer")], context)
        .unwrap()
        .task;
    assert!(matches!(
        merge(&link, &known, context),
        Merge::Refused { .. }
    ));
}
