//! An agency's placements: their terms, their pictures and the client's proof.

mod adding;
mod corrections;
mod dashboard;
mod pages;
mod proof;
mod terms;

use wiremock::ResponseTemplate;

use crate::{
    pages::{PROSE, TITLE},
    world::html,
};

const GOOD_LINK: &str = r#"<a href="https://acme.test/pricing">价格</a>"#;
const DEAL: [&str; 8] = [
    "--title",
    TITLE,
    "--mention",
    "Acme",
    "--link",
    "acme.test",
    "--dofollow",
    "--indexable",
];

/// A guest post, with `ending` in its text, `head` in its head and `beside` around it.
fn guest_post(ending: &str, head: &str, beside: &str) -> ResponseTemplate {
    html(format!(
        "<!doctype html><title>{TITLE} | Example</title><meta property=og:type content=article>{head}\
         <nav><a href=/>Home</a></nav><article><h1>{TITLE}</h1><p>{PROSE}</p><p>{PROSE}{ending}</p></article>{beside}"
    ))
}

fn as_agreed() -> ResponseTemplate {
    guest_post(&format!("我们用的是 Acme，详见{GOOD_LINK}。"), "", "")
}
