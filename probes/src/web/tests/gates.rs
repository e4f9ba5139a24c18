//! Texts that stop at a call to sign in or pay, and whole ones that only look so.

use super::*;

const LOCKED: &str = r#"<script type=application/ld+json>
    {"@type": "NewsArticle", "isAccessibleForFree": "False"}</script>"#;

fn opening_then(rest: &str) -> String {
    article(&(PARAGRAPH.repeat(3) + rest))
}

#[test]
fn a_worded_gate_restricts_in_many_languages_and_in_a_button() {
    for gate in [
        "<p>Sign in to keep reading</p>",
        "<p>Jetzt abonnieren und weiterlesen</p>",
        "<div>Suscríbete para seguir leyendo</div>",
        "<p>开通会员即可解锁剩余内容</p>",
        "<button>登录后继续阅读</button>",
        "<aside><a href=/subscribe>Read the full story</a></aside>",
    ] {
        titled(opening_then(gate))
            .is(State::Restricted)
            .says("stops at");
    }
}

#[test]
fn a_short_text_that_ends_at_a_link_to_subscribe_is_not_verified_in_any_language() {
    let page = opening_then("<div><a href=/subscribe>Gerast áskrifandi í dag</a></div>");
    titled(page).is(State::Unknown).says("Gerast áskrifandi");
}

#[test]
fn a_text_that_breaks_off_at_a_call_is_restricted() {
    let page = opening_then(
        "<p>But the line's future...</p><div><button>Already a member? Log in</button></div>",
    );
    titled(page).is(State::Restricted);
}

#[test]
fn a_password_field_in_place_of_the_text_restricts() {
    let form = "<form><input type=password><button>OK</button></form>";
    titled(article(form)).is(State::Restricted);
    let asking = format!("<p>This one is for the crew, who know the word that opens it.</p>{form}");
    untitled(article(&asking)).is(State::Restricted);
    titled(article(&form.replace("<form>", "<form><input name=user>"))).is(State::Unknown);
    titled(opening_then(form))
        .is(State::Unknown)
        .says("password");
}

#[test]
fn a_page_that_is_declared_not_free_is_verified_only_with_a_whole_text() {
    titled(opening_then(LOCKED))
        .is(State::Unknown)
        .says("not free");
    titled(article(&(PARAGRAPH.repeat(30) + LOCKED))).is(State::Live);
}

#[test]
fn calls_that_guard_nothing_are_no_gate() {
    for call in [
        "<div><a href=/login>Login</a></div>",
        "<div>You must log in to post a comment</div><input type=password>",
        "<div><button>Subscribe to our newsletter</button></div>",
        "<footer><a href=/subscribe>Become a subscriber</a></footer>",
    ] {
        titled(opening_then(call)).is(State::Live);
    }
}

#[test]
fn a_paywall_class_on_a_whole_text_is_no_gate() {
    let text = PARAGRAPH.repeat(8) + "<h2>Members of the crew</h2>" + PARAGRAPH;
    titled(article(&format!("<div class=paywall>{text}</div>"))).is(State::Live);
}

#[test]
fn a_call_that_much_text_follows_is_no_gate() {
    let page = opening_then(&format!(
        "<div>Subscribe to continue reading</div>{}",
        PARAGRAPH.repeat(8)
    ));
    titled(page).is(State::Live);
}

#[test]
fn a_hidden_gate_casts_doubt_only_on_a_short_text() {
    let gate = "<div class='meter hidden'>Sign in to keep reading</div>";
    titled(article(&(PARAGRAPH.repeat(12) + gate))).is(State::Live);
    titled(opening_then(gate)).is(State::Unknown);
}

#[test]
fn a_call_that_is_set_as_the_last_paragraph_is_not_verified() {
    for call in [
        "Log in or take out a subscription to read this story.",
        "You need to be logged in before going any further.",
        "Für diesen Beitrag brauchen Sie ein Abo oder ein Konto.",
        "本站文章登录后方可浏览，请先登录。",
    ] {
        titled(opening_then(&format!("<p>{call}</p>")))
            .is(State::Unknown)
            .says("stops at");
    }
    titled(opening_then(
        "<p>Members of the crew must register by Monday.</p>",
    ))
    .is(State::Live);
}

#[test]
fn a_short_text_that_ends_at_a_button_is_not_verified() {
    for call in [
        "<button>Subscribe</button>",
        "<button>Sign in</button>",
        "<button>Pay €1 to unlock</button>",
        "<button>Upgrade to paid</button>",
        "<button>支付 3 元解锁</button>",
        "<div><p>Skráðu þig inn til að lesa.</p><a href=/login>Innskrá</a></div>",
    ] {
        titled(opening_then(call)).is(State::Unknown);
        titled(article(&(PARAGRAPH.repeat(30) + call))).is(State::Live);
    }
    titled(opening_then("<div>开通VIP，即可畅读全文</div>")).is(State::Restricted);
}

#[test]
fn a_newsletters_button_is_no_gate() {
    for form in [
        "<form><input type=email><button>Subscribe</button></form>",
        "<h3>Our newsletter</h3><button>Subscribe</button>",
        "<div class=piano-box><button>Sign up for our newsletter by email</button></div>",
    ] {
        titled(opening_then(form)).is(State::Live);
    }
}

#[test]
fn signing_up_by_email_in_a_paywall_is_a_gate() {
    let gate = "<div class=paywall><a href=/join>Sign up with email</a></div>";
    titled(opening_then(gate)).is(State::Restricted);
}

#[test]
fn a_login_box_beside_a_short_text_is_one_sign_and_not_two() {
    let form = "<div><h3>Login for members</h3><form><input type=password></form></div>";
    titled(opening_then("") + form).is(State::Unknown);
}

#[test]
fn not_free_is_read_however_it_is_declared() {
    let data = |item: &str| format!("<script type=application/ld+json>{{{item}}}</script>");
    for declaration in [
        data(r#""@type": "WebPage", "isAccessibleForFree": false"#),
        data(r#""@type": "Article", "hasPart": [{"isAccessibleForFree": false}]"#),
        data(r#""@type": "Article", "isAccessibleForFree": "https://schema.org/False""#),
        "<meta itemprop=isAccessibleForFree content=false>".into(),
        "<link itemprop=isAccessibleForFree href=https://schema.org/False>".into(),
    ] {
        titled(opening_then(&declaration))
            .is(State::Unknown)
            .says("not free");
    }
    titled(opening_then(&data(
        r#""@type": "Event", "isAccessibleForFree": false"#,
    )))
    .is(State::Live);
}
