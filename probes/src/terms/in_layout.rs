//! The words and links of a post that a platform's file finds.

use foldhash::HashSet;
use url::Url;

use super::{
    Contents, Link,
    link::{without_scheme, written_addresses},
};
use crate::{
    kit::excerpt,
    page::visible::elements_in,
    spec::{
        LinkData,
        source::{SourceScope, Sources, descend},
    },
};

/// `text` is what `body` gave, and `base` the address that its links start from.
pub(crate) fn in_layout(
    text: &str,
    body: &Sources,
    link_data: &[LinkData],
    scope: SourceScope<'_>,
    base: &Url,
) -> Contents {
    let in_markup = body.read_markup(scope, |markup| {
        let links = elements_in(markup.root).filter_map(|element| Link::of(element, base));
        let mut links: Vec<Link> = links.collect();
        for link in &mut links {
            link.is_drawn = markup.is_drawn;
        }
        if markup.is_cut {
            drop_closing_links(&mut links, text);
        }
        links
    });
    let shows_links = in_markup.is_some() || !link_data.is_empty();
    let mut links = in_markup.unwrap_or_default();
    links.extend(in_data(link_data, text, scope, base));
    Contents {
        text: text.to_owned(),
        links,
        shows_links,
        ..Contents::default()
    }
}

/// A pattern cuts a platform's own closing line off the text, and that line's links go with it.
fn drop_closing_links(links: &mut Vec<Link>, text: &str) {
    const MOST_IN_A_LINE: usize = 4;
    let text = crate::kit::one_line(text);
    for _ in 0..MOST_IN_A_LINE {
        links.pop_if(|link| !text.contains(link.anchor.trim_end_matches('…')));
    }
}

fn in_data(link_data: &[LinkData], text: &str, scope: SourceScope<'_>, base: &Url) -> Vec<Link> {
    let written: Vec<Url> = written_addresses(text).collect();
    let written: HashSet<&str> = written.iter().map(without_scheme).collect();
    let read = |spec: &LinkData, item: SourceScope<'_>| {
        let mut link = Link::new(&spec.url.first(item)?, base)?;
        link.anchor = excerpt(&spec.text.first(item).unwrap_or_default());
        if !spec.short.is_empty() {
            // A repost's data lists the links of the post that it quotes too.
            let short = Url::parse(&spec.short.first(item)?).ok()?;
            written.contains(without_scheme(&short)).then_some(())?;
            link.short = Some(short);
        }
        Some(link)
    };
    let links = link_data.iter().flat_map(|spec| {
        let items = descend(scope.data, &spec.items).into_iter();
        items.filter_map(|data| read(spec, SourceScope { data, ..scope }))
    });
    links.collect()
}
