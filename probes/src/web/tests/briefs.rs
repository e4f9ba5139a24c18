//! Posts with next to no running text, and pages that only look like them.

use super::*;

fn boxed(inside: &str) -> String {
    article(&format!("<div class=entry-content>{inside}</div>"))
}

const BRIEFS: [&str; 5] = [
    "<p>Fog. Back tomorrow.</p>",
    "<ul><li>New: berths<li>Fixed: login<li>Faster</ul>",
    "<table><tr><td>7:15<td>Quay<tr><td>8:15<td>Isle</table>",
    "<p>床前明月光<br>疑是地上霜<br>举头望明月</p>",
    "<p><img src=dawn.png></p>",
];

#[test]
fn a_few_words_a_list_a_table_a_poem_or_a_picture_is_a_post_under_its_title() {
    for inside in BRIEFS {
        titled(boxed(inside)).is(State::Live);
        titled(article(inside)).is(State::Live);
        untitled(boxed(inside)).is(State::Unknown);
        titled(boxed(inside))
            .title("Ferries keep their timetable")
            .is(State::Unknown);
    }
    titled(boxed("<iframe src=/video>No frames</iframe>")).is(State::Live);
}

#[test]
fn a_page_that_does_not_declare_itself_a_post_is_none() {
    for inside in BRIEFS {
        titled(format!("<title>{TITLE}</title><h1>{TITLE}</h1>{inside}")).is(State::Unknown);
    }
}

#[test]
fn a_page_that_gives_this_address_as_its_own_declares_itself() {
    let page = format!("<link rel=canonical href={LINK}><h1>{TITLE}</h1>");
    titled(format!("{page}{}", BRIEFS[0])).is(State::Live);
    titled(format!(
        "{page}<ul>{}</ul>",
        "<li><div>One more berth</div>".repeat(3)
    ))
    .is(State::Live);
    titled(page).is(State::Unknown);
}

#[test]
fn a_given_text_must_be_in_it_and_be_more_than_its_title() {
    let page = boxed(BRIEFS[0]);
    titled(&page).text("Fog. Back tomorrow.").is(State::Live);
    titled(&page).text("Sun. Sailing today.").is(State::Unknown);
    titled(boxed("")).text(TITLE).is(State::Unknown);
}

#[test]
fn what_themes_and_scripts_leave_in_an_empty_post_is_none() {
    for inside in [
        "",
        "<p>Loading…</p>",
        "<p>正在加载</p>",
        "<p>Members only.</p>",
        "<img class=spinner src=wait.gif>",
        "<div class=share><h3>Share this:</h3><ul><li><a href=https://x.example/>X</a></ul></div>",
        "<div class=views>Views 12</div>",
    ] {
        titled(boxed(inside)).is(State::Unknown);
    }
    for beside in [
        "<figure><img src=cover.png></figure>",
        "<p>A subtitle.</p><div id=text></div>",
    ] {
        titled(article(beside)).is(State::Unknown);
    }
}

#[test]
fn a_picture_is_not_the_text_that_the_summary_promises() {
    let summary = format!(
        "<meta property=og:description content='{}'>",
        "Sleepers run again. ".repeat(8)
    );
    let page = summary + &boxed(BRIEFS[4]);
    titled(&page).is(State::Unknown);
    titled(format!(
        "{page}<footer>{}</footer>",
        "Sleepers run again. ".repeat(8)
    ))
    .is(State::Live);
}

fn thread(head: &str, above: &str, first: &str) -> String {
    let message = |class: &str, text: &str| {
        format!(
            "<div class='comment {class}'><div class=comment-head>anna wrote</div>\
             <div class=comment-body>{text}</div></div>"
        )
    };
    format!(
        "<title>{TITLE} - Tracker</title>{head}<h1>{TITLE} <span>#3</span></h1>{above}\
         <div class=comment-list>{}{}</div>",
        message(first, &PARAGRAPH.repeat(2)),
        message("", "<p>What a fine trip that must have been.</p>"),
    )
}

#[test]
fn the_opening_post_of_a_thread_is_the_post_and_its_replies_are_not() {
    let summary =
        "<meta property=og:description content='The first sleeper in twenty years left…'>";
    titled(thread("", "", "first")).is(State::Live);
    titled(thread(summary, "", "")).is(State::Live);
    titled(thread("", "", ""))
        .text("The first sleeper")
        .is(State::Live);
    titled(thread("", "", "first"))
        .text("What a fine trip")
        .is(State::Mismatch);
    titled(thread("", "", "first").replace(PARAGRAPH, "<p>Fog.</p>")).is(State::Live);
}

#[test]
fn the_first_comment_on_an_emptied_post_is_not_the_post() {
    titled(thread("", "", "")).is(State::Unknown);
    for above in ["<div class=entry-content></div>", "<h2>2 comments</h2>"] {
        titled(thread("", above, "first")).is(State::Unknown);
    }
}
