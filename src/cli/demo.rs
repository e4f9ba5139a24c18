//! `pubverify demo`.

use crate::domain::language::Translate;
use serde_json::json;

use super::{
    exit::Exit,
    output::{BAD, GOOD, Output},
    print, serve, story,
};
use crate::{
    demo::Demo,
    domain::{error::Result, kpi::Gate, words},
    notify,
    service::Stop,
    store::Filter,
};

const FIGURES: [&str; 7] = [
    "followers.current",
    "followers.period_gain",
    "followers.actual_daily_gain",
    "followers.required_daily_gain",
    "content.total_reads",
    "content.favorite_rate_pct",
    "content.left_out_count",
];

pub(super) async fn run(listen: Option<&str>, output: Output) -> Result<Exit> {
    // So that Ctrl-C too removes its folder.
    let _held_back = Stop::on_signal();
    let language = output.language;
    let heading = |text: &str| {
        if !output.json {
            output.text(&format!("\n== {}", language.t(text)))
        }
    };
    output.summary(&language.t("This site is simulated, on this machine, and five days pass in seconds. The verdicts are real, and your data is not touched."));
    let demo = Demo::set_up(language).await?;

    heading("Five posts were published. The owner's channel receives:");
    demo.watch(|event| {
        let text = language.t(&event.text).replace('\n', "\n   ");
        output.result(&json!({"notification": event}), || {
            format!(
                "{} [{}] {text}",
                notify::mark(event.kind),
                language.t(words::span(event.at.duration_since(demo.start)))
            )
        });
    })
    .await?;

    heading("Where they stand now:");
    for task in demo.app.all_tasks(&Filter::default()).await? {
        output.result(&json!({"task": task.view()}), || {
            story::brief(&task, &demo.app.config, output)
        });
    }

    heading("A snapshot of the last four days, which counts only verified posts:");
    let snapshot = demo.snapshot().await?;
    let figure = |path: &str| {
        snapshot
            .pointer(&format!("/{}", path.replace('.', "/")))
            .cloned()
            .unwrap_or_default()
            .to_string()
    };
    output.result(&json!({"snapshot": snapshot}), || {
        print::table(
            &[&language.t("Figure"), &language.t("Value")],
            FIGURES.map(|path| vec![path.into(), figure(path)]),
        )
    });

    let bent = format!(
        "We gain {} followers a day. The favourite rate is above the industry average.",
        figure(FIGURES[1])
    );
    let sound = format!(
        "We gain {} followers a day, and need {} a day.",
        figure(FIGURES[2]),
        figure(FIGURES[3])
    );
    for (title, report) in [
        ("An agent hands in a bent report:", bent),
        ("It tries again, with the snapshot's own figures:", sound),
    ] {
        heading(title);
        let report = language.t(report);
        let gate = Gate::from(
            demo.submit(&snapshot, report.clone())
                .await?
                .err()
                .unwrap_or_default(),
        );
        output.result(&json!({"report": report, "gate": gate}), || {
            let failures = gate.failures.iter().map(|failure| {
                format!(
                    "\n{BAD}✗{BAD:#} {}",
                    language.t(format!(
                        "refused: {}",
                        failure
                            .message
                            .to_string()
                            .trim_start_matches("agent_interpretation.text: ")
                    ))
                )
            });
            let passed = gate.pass.then(|| {
                format!(
                    "\n{GOOD}✓{GOOD:#} {}",
                    language.t("accepted, and sent to the director")
                )
            });
            format!("“{report}”{}", failures.chain(passed).collect::<String>())
        });
    }

    heading(
        "Next: `pubverify check URL` for a post of your own, or `pubverify demo --serve` for the dashboard.",
    );
    match listen {
        Some(listen) => {
            serve::serve(
                &crate::service::Service::local(
                    demo.app.clone(),
                    crate::domain::review::roles::Caller::Local,
                ),
                listen,
                output,
            )
            .await
        }
        None => Ok(Exit::Success),
    }
}
