//! No agent can change a window that has closed.

use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use super::{Page, TEAM, ok, pick, run, snapshot};
use crate::{
    watching::Watch,
    world::{redirect, status},
};

const MORE: &str = "[[account]]\nname = 'second'\nplatform = 'csdn'\nagent = 'writer'\n";
const SHORT_LINKS: [&str; 2] = ["http://t.example/a", "http://t.example/b"];

fn page(id: u32) -> Page {
    Page {
        id,
        published: "2027-01-05 15:58:00",
        ..Page::OLD
    }
}

/// Posts and jobs of every kind on 5 January, which then ends.
fn closed_day() -> Watch {
    let watch = Watch::with(&format!("{TEAM}{MORE}"));
    ok(
        &watch,
        "job start --as writer --agent writer --name open --expect csdn",
    );
    ok(
        &watch,
        "job start --as writer --agent writer --name empty --expect csdn",
    );
    ok(&watch, "job finish 2 --as writer");
    // Short links that no look can follow yet: one is older than its post's own task, and one newer.
    let own = ["--as", "writer", "--account", "main"];
    watch.add(SHORT_LINKS[0], &own);
    page(101).hand_in(&watch);
    page(102).hand_in(&watch);
    watch.add(SHORT_LINKS[1], &own);
    watch.web.serve("details/103", status(410));
    watch.add(&page(103).url(), &own);
    // It joins the account only when its page comes to show the account's author.
    let author = "别人";
    Page {
        author,
        ..page(104)
    }
    .serve(&watch);
    watch.add(&page(104).url(), &["--as", "rival"]);
    watch.add(
        &page(105).url(),
        &[&own[..], &["--published-at", "2027-01-08"]].concat(),
    );
    watch.ticks(2, "5m");
    watch.pass("8h");
    watch
}

/// From now on the short links lead somewhere, and the agent has edited or published every post.
fn change_the_sites(watch: &Watch) {
    for (link, id) in SHORT_LINKS.into_iter().zip([101, 102]) {
        watch.web.serve(link, redirect(&page(id).url()));
    }
    for id in 101..=106 {
        let author = if id == 102 { "改了名" } else { "写作者" };
        Page {
            author,
            title: "改过的标题",
            reads: 5000,
            published: "2020-01-01 10:00:00",
            ..page(id)
        }
        .serve(watch);
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// A command that an agent runs.
    Call(&'static str, String),
    /// This much time passes, with the runner at work.
    Wait(&'static str),
}

fn flag(name: &'static str, values: &'static [&'static str]) -> impl Strategy<Value = String> {
    let value = option::weighted(0.35, select(values));
    value.prop_map(move |value| {
        value
            .map(|value| format!(" --{name} {value}"))
            .unwrap_or_default()
    })
}

fn add() -> impl Strategy<Value = String> {
    let links = (101..=106)
        .map(|id| page(id).url())
        .chain(SHORT_LINKS.map(String::from));
    let flags = (
        flag("title", &["改过的标题", "别的标题"]),
        flag(
            "published-at",
            &["2020-01-01", "2027-01-05", "2027-01-09", "2099-01-01"],
        ),
        flag("account", &["main", "second"]),
        flag("job", &["1", "2"]),
    );
    (select(Vec::from_iter(links)), flags).prop_map(|(link, (title, time, account, job))| {
        format!("add {link}{title}{time}{account}{job}")
    })
}

fn step() -> impl Strategy<Value = Step> {
    let on_task = (select(&["look", "look", "cancel"][..]), 1..=7)
        .prop_map(|(verb, id)| format!("{verb} {id}"));
    let job_verbs = [
        "accept",
        "finish",
        "fail --reason no",
        "delegate --to rival",
    ];
    let on_job =
        (select(job_verbs.to_vec()), 1..=2).prop_map(|(verb, id)| format!("job {verb} {id}"));
    let import = Just("counts import export.csv --account main --source x".to_owned());
    let call = prop_oneof![8 => add(), 4 => on_task, 3 => on_job, 1 => import];
    let agent = select(&["writer", "writer", "writer", "rival"][..]);
    prop_oneof![
        8 => (agent, call).prop_map(|(agent, call)| Step::Call(agent, call)),
        1 => select(&["5m", "25h", "100h"][..]).prop_map(Step::Wait),
    ]
}

fn snapshots(watch: &Watch) -> [Value; 2] {
    [
        snapshot(watch, 5, 5),
        ok(watch, "report --from 2027-01-05 --to 2027-01-05"),
    ]
}

/// Lets looks find all that has changed on the sites, since later readings may move a closed window's figures.
fn read_everything(watch: &Watch) {
    change_the_sites(watch);
    for id in 1..=7 {
        run(watch, &format!("look {id}"));
    }
    watch.ticks(2, "5m");
}

#[test]
fn later_readings_merge_no_posts_of_a_closed_window_and_judge_no_claim_anew() {
    let watch = closed_day();
    let settled = || {
        let [_, team] = snapshots(&watch);
        let counts = pick(&team["content"], "post_count");
        json!([counts, team["inputs"]["agents"], team["inputs"]["problems"]])
    };
    let closed = settled();
    read_everything(&watch);
    assert_eq!(settled(), closed);
    // One post's later readings went to its older short link, and count under neither.
    assert_eq!(
        pick(&snapshot(&watch, 5, 5)["period"], "reads reads_high"),
        json!([5000 + 100, null])
    );
}

proptest! {
    #![proptest_config(Config {
        cases: 3,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_calls_of_a_platform_agent_change_a_closed_window(steps in vec(step(), 25..35)) {
        let watch = closed_day();
        read_everything(&watch);
        let closed = snapshots(&watch);
        prop_assert_eq!(&closed[1]["agents"]["writer"]["failed"], 2);

        watch.write("export.csv", "date,followers\n2027-01-05,9999\n");
        for step in steps {
            match step {
                Step::Call(agent, call) => _ = run(&watch, &format!("{call} --as {agent}")),
                Step::Wait(span) => watch.tick(span),
            }
        }
        watch.ticks(2, "100h");
        prop_assert_eq!(snapshots(&watch), closed);
    }
}
