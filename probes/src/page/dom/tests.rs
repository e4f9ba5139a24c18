//! The tree beside html5ever's, which follows the standard to the letter.

use proptest::prelude::*;
use scraper::{ElementRef, Html};

use super::{Dom, Edge};

const ATTRIBUTES: [&str; 5] = ["class", "id", "hidden", "href", "junk"];

fn start_tag<'a>(name: &str, attribute: impl Fn(&str) -> Option<&'a str>) -> String {
    let values = ATTRIBUTES.map(|name| attribute(name).map(|value| format!(" {name}={value:?}")));
    let values: String = values.into_iter().flatten().collect();
    format!("«{}{values}|", name.to_ascii_lowercase())
}

fn lines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn ours(page: &str) -> String {
    let mut drawn = String::new();
    let draw = |edge| match edge {
        Edge::Open(node) if node.is_element() => {
            drawn += &start_tag(node.name(), |name| node.attr(name));
            drawn += &lines(node.source_code().unwrap_or(""));
        }
        Edge::Open(node) => drawn += node.text().unwrap_or(""),
        Edge::Close(_) => drawn.push('»'),
    };
    let document = Dom::parse(page).unwrap();
    document.root().walk(|_| false, draw);
    drawn
}

/// Without the white space before the body, which is left out by design.
fn draw_standard(element: ElementRef<'_>, drawn: &mut String) {
    let name = element.value().name();
    let drops_space = matches!(name, "html" | "head");
    *drawn += &start_tag(name, |name| element.attr(name));
    // A template's content stands in a fragment of its own.
    let content = element
        .first_child()
        .filter(|child| child.value().is_fragment());
    for child in content.unwrap_or(*element).children() {
        match (ElementRef::wrap(child), child.value().as_text()) {
            (Some(inner), _) => draw_standard(inner, drawn),
            (_, Some(text)) if !drops_space => *drawn += text,
            _ => {}
        }
    }
    drawn.push('»');
}

fn standard(page: &str) -> String {
    let mut drawn = String::new();
    draw_standard(Html::parse_document(page).root_element(), &mut drawn);
    drawn
}

/// Broken tags, comments, references and raw text.
const ANY_SYNTAX: &str = concat!(
    r#"(<!DOCTYPE html>)?(</?(p|B|a|div|math|svg|select|template|title|pre"#,
    r#"|textarea|script|SCRIPT|style|noscript|x-y)"#,
    r#"( class=| ID| junk=|/|"a&amp;b"|'c>d'|&copy=1| ){0,3}>"#,
    r#"|<script|</script|<!--|-->|--!>|<!\[CDATA\[|\]\]>|<\?"#,
    r#"|&(amp;|lt|notit;|#x4e2d;|#150|nbsp;|zz;)|a\r\n| a|[<>/='"a汉!&-]){0,40}"#
);

/// Pages of these tags, opened and closed in any order.
fn misnested(tags: &str) -> impl Strategy<Value = String> {
    let piece = format!("<({tags})( hidden| class=a)?>|</({tags})>|<({tags})>|[a-z]| ");
    let page = format!("(<!DOCTYPE html>)?({piece}){{0,50}}");
    prop::string::string_regex(&page).unwrap()
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 500, ..crate::kit::seeded() })]
    #[test]
    fn any_syntax_gives_the_standard_tree(page in ANY_SYNTAX) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn misnested_formatting_is_repaired_as_in_a_browser(page in misnested("a|b|i|font|nobr|span|p|div|button")) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn misnested_blocks_are_repaired_as_in_a_browser(
        page in misnested("html|body|meta|p|div|section|dialog|h1|h2|ul|li|dl|dt|dd|form|hr|br|img|a|b|x-y|object"),
    ) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn misnested_tables_are_repaired_as_in_a_browser(
        page in misnested("table|table|caption|thead|tbody|tr|td|th|form|input|p|div|li|a|b|span|select"),
    ) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn misnested_options_and_ruby_are_repaired_as_in_a_browser(
        page in misnested("select|option|optgroup|input|hr|ruby|rb|rt|rp|rtc|p|div|b"),
    ) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn drawings_and_formulas_end_as_in_a_browser(page in misnested("svg|g|path/|math|mrow|p|div|a|font|b|br")) {
        prop_assert_eq!(ours(&page), standard(&page));
    }

    #[test]
    fn no_mixture_breaks_the_parser(
        page in misnested("head|body|frameset|template|table|col|colgroup|tr|td|object|svg|desc|math|mi|a|b|p|form"),
    ) {
        prop_assert!(ours(&page).starts_with("«html"));
    }
}

#[test]
fn rarer_markup_gives_the_standard_tree() {
    for page in [
        "<head class=a> <title>a&lt;</title> </head> <link href=b> <body id=c>d</body> e</html><body class=f id=g>",
        "<table><col><colgroup><col></colgroup><input type=hidden><script>a</script><tr><td>b",
        "<template><tr><td>a</td></tr></template>b",
        "<svg><title>a<b>b</b></title><foreignObject><p>c</p></foreignObject><style>d<g/></style></svg>e",
        "<math><mi>a<b>b</b></mi><![CDATA[<c>]]></math><svg><font color=red>d",
        "<pre>\r\n\na</pre><textarea>\n<b></textarea><image href=c>\0<b><xmp><i></xmp><plaintext></plaintext>&lt;",
        "<p><b class=a><b class=a><b class=a><b class=a><b class=b><p>a",
        "<!DOCTYPE HTML PUBLIC \"-//W3C//DTD HTML 4.01 Transitional//EN\"><p><table>",
        "<!DOCTYPE html PUBLIC \"-//W3C//DTD XHTML 1.0 Transitional//EN\" \"xhtml1-transitional.dtd\"><p><table>",
        "<p title='<script>'><!-- <script> --><SCRIPT a=b>x<y</SCRIPT><script><!-- w('<script></script>') --></script>",
    ] {
        assert_eq!(ours(page), standard(page), "{page}");
    }
}

#[test]
fn a_page_of_frames_has_no_text() {
    let page = Dom::parse("<frameset><frame src=a></frameset><body>Get a newer browser");
    assert_eq!(page.unwrap().root().texts().count(), 0);
}

#[test]
fn formatting_that_every_paragraph_leaves_open_does_not_pile_up() {
    assert!(Dom::parse("<p><font size=2>a".repeat(5_000)).is_ok());
}

#[test]
fn pages_beyond_the_limits_are_refused() {
    let reopened: String = (0..900).map(|id| format!("<b id={id}>")).collect();
    for page in [
        "<div>".repeat(1_001),
        format!("<p>{reopened}{}", "<p>a".repeat(2_000)),
        format!("<a {}>", "b ".repeat(1_001)),
    ] {
        assert!(Dom::parse(page).is_err());
    }
}
