//! `pubverify demo`.

use serde_json::{Value, json};

use super::{
    exit::Exit,
    output::{BAD, GOOD, Output},
    print, serve, story,
};
use crate::{
    demo::Demo,
    domain::{
        error::Result,
        kpi::Gate,
        message::{Message, message},
        phrase,
        review::citation,
    },
    service::{Stop, figures, tasks::Filter},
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
    output.summary(message!("demo-opening"));
    let demo = Demo::set_up(output.language).await?;

    show_notifications(&demo, output).await?;
    show_tasks(&demo, output).await?;
    let snapshot = demo.snapshot().await?;
    show_snapshot(&snapshot, output);
    show_reviews(&demo, &snapshot, output).await?;
    show_report(&demo, output).await?;

    heading(message!("demo-next"), output);
    match listen {
        Some(listen) => serve::serve(&demo.service, listen, None, &demo.database, output).await,
        None => Ok(Exit::Success),
    }
}

fn heading(message: Message, output: Output) {
    if !output.json {
        output.text(&format!("\n== {}", output.say(&message)));
    }
}

async fn show_notifications(demo: &Demo, output: Output) -> Result<()> {
    heading(message!("demo-notifications"), output);
    demo.watch(|event| {
        output.result(&json!({"notification": event}), || {
            let since_start = output.say(&phrase::span(event.at.duration_since(demo.start)));
            let text = output.language.render(&event.text).replace('\n', "\n   ");
            format!("{} [{since_start}] {text}", event.mark())
        });
    })
    .await
}

async fn show_tasks(demo: &Demo, output: Output) -> Result<()> {
    heading(message!("demo-tasks"), output);
    for task in demo
        .service
        .all_tasks(Filter::default())
        .await?
        .rest()
        .await?
    {
        output.result(&json!({"task": task.view()}), || {
            story::brief(&task, demo.service.config(), output)
        });
    }
    Ok(())
}

fn figure(snapshot: &Value, path: &str) -> String {
    path.split('.')
        .fold(snapshot, |value, key| &value[key])
        .to_string()
}

fn show_snapshot(snapshot: &Value, output: Output) {
    heading(message!("demo-snapshot"), output);
    output.result(&json!({"snapshot": snapshot}), || {
        let header =
            [message!("demo-figure"), message!("demo-value")].map(|name| output.say(&name));
        print::table(
            &header,
            FIGURES.map(|path| vec![path.into(), figure(snapshot, path)]),
        )
    });
}

async fn show_reviews(demo: &Demo, snapshot: &Value, output: Output) -> Result<()> {
    let bent = message!(
        "demo-bent-text",
        gain = figure(snapshot, "followers.period_gain")
    );
    let sound = message!(
        "demo-sound-text",
        gain = citation::of("followers.actual_daily_gain"),
        needed = citation::of("followers.required_daily_gain"),
    );
    for (title, text) in [
        (message!("demo-bent"), bent),
        (message!("demo-sound"), sound),
    ] {
        heading(title, output);
        let text = output.say(&text);
        let failures = demo.submit(snapshot, text.clone()).await?.err();
        let gate = Gate::from(failures.unwrap_or_default());
        output.result(&json!({"report": text, "gate": gate}), || {
            let filled = citation::filled(&text, snapshot, output.language);
            let read_as = if filled == text {
                String::new()
            } else {
                format!("→ {filled}\n")
            };
            format!("“{text}”\n{read_as}{}", decision(&gate, output))
        });
    }
    Ok(())
}

fn decision(gate: &Gate, output: Output) -> String {
    if gate.pass {
        return format!("{GOOD}✓{GOOD:#} {}", output.say(&message!("demo-accepted")));
    }
    let refusals = gate.failures.iter().map(|failure| {
        let refusal = message!("demo-refused", cause = failure.message);
        format!("{BAD}✗{BAD:#} {}", output.say(&refusal))
    });
    refusals.collect::<Vec<_>>().join("\n")
}

async fn show_report(demo: &Demo, output: Output) -> Result<()> {
    heading(message!("demo-report"), output);
    let report = demo.report().await?;
    output.result(&json!({"owner_report": report.snapshot}), || {
        figures::terminal(&report.document, output.language)
    });
    Ok(())
}
