use jiff::tz::{Offset, TimeZone};
use proptest::prelude::*;

use super::*;

fn feed(text: &str) -> Feed {
    let address = "https://blog.example/feed/".parse().unwrap();
    Feed::parse(text, Some(&address)).unwrap().unwrap()
}

fn rss(items: &str) -> Feed {
    feed(&format!(
        "<rss><channel><title>Notes</title>{items}</channel></rss>"
    ))
}

fn links(feed: &Feed) -> Vec<&str> {
    feed.entries.iter().map(|entry| &*entry.link).collect()
}

fn shanghai() -> TimeZone {
    TimeZone::fixed(Offset::constant(8))
}

#[test]
fn every_common_spelling_of_a_date_names_the_same_instant() {
    for text in [
        "Tue, 05 Jan 2027 07:55:00 +0800",
        "Sun, 5 January 27 07:55 +08:00 (CST)",
        "Tue, 05 Jan 2027 07:55:00 GMT+8",
        "Tue, 05 Jan 2027 07:55:00 CST",
        "Mon, 04 Jan 2027 18:55:00 EST",
        "Tue Jan 05 07:55:00 +0800 2027",
        "January 4, 2027 11:55 PM UTC",
        "周二, 05 1月 2027 07:55:00 +0800",
        "2027-01-05 07:55:00 +0800",
        "2027-01-05 07:55:00",
        "2027/1/5 7:55",
        "2027年1月5日 07:55",
        "2027-01-04T23:55:00.250Z",
        "2027-01-05T05:25:00+05:30",
        "1799106900",
    ] {
        let instant = WrittenTime::parse(text, true).and_then(|time| time.instant(&shanghai()));
        assert_eq!(instant, "2027-01-04T23:55:00Z".parse().ok(), "{text}");
    }
}

#[test]
fn a_no_break_space_costs_a_time_no_zone() {
    let time = WrittenTime::parse("5 Jan 2027 7:55\u{202f}PM\u{a0}+0800", false);
    assert_eq!(time.unwrap().to_string(), "2027-01-05T11:55:00Z");
}

#[test]
fn placeholders_and_ambiguous_days_are_no_dates() {
    for text in [
        "",
        "0",
        "Mon, 01 Jan 0001 00:00:00 +0000",
        "1970-01-01",
        "01/05/2027",
        "soon",
    ] {
        assert_eq!(WrittenTime::parse(text, false), None, "{text}");
    }
}

#[test]
fn cst_is_china_s_only_on_a_chinese_site() {
    let time = |title: &str| {
        let item =
            format!("<item><title>{title}</title><pubDate>5 Jan 2027 08:00 CST</pubDate></item>");
        rss(&item).entries[0].published.unwrap().to_string()
    };
    assert_eq!(time("港口"), "2027-01-05T00:00:00Z");
    assert_eq!(time("Harbour"), "2027-01-05T14:00:00Z");
}

#[test]
fn a_bare_date_or_a_midnight_covers_the_author_s_day() {
    let day = |text| {
        WrittenTime::parse(text, false)
            .unwrap()
            .whole_day(&shanghai())
    };
    for text in [
        "2027-01-05",
        "2027-01-05T00:00:00Z",
        "5 Jan 2027 00:00:00 +0800",
    ] {
        let day = day(text).unwrap();
        assert_eq!(day.start().to_string(), "2027-01-04T16:00:00Z");
        assert_eq!(day.end().to_string(), "2027-01-05T15:59:59Z");
    }
    assert_eq!(day("2027-01-05T00:01:00Z"), None);
}

#[test]
fn a_slip_in_one_entry_costs_no_post() {
    for slip in [
        "<title>R&D</title>",
        "<title>1 < 2</title>",
        "<description>Q & A &nbsp; &odd;</description>",
        "<description><p>one<br>two</b><video><source src=a.mp4></description>",
    ] {
        let feed = rss(&format!(
            "<item>{slip}<link>/1?a=1&copy=2</link></item><item><link>/2</link></item>"
        ));
        let both = [
            "https://blog.example/1?a=1&copy=2",
            "https://blog.example/2",
        ];
        assert_eq!(links(&feed), both, "{slip}");
    }
}

#[test]
fn a_feed_that_was_cut_off_is_no_short_feed() {
    for text in [
        "<rss><item><link>/1</link></item>",
        "<urlset><url><loc>/1</loc></url>",
    ] {
        assert!(Feed::parse(text, None).unwrap().is_err());
    }
}

#[test]
fn a_title_is_what_a_reader_sees() {
    for (written, shown) in [
        ("<title>Vec&lt;T&gt; &amp; more</title>", "Vec<T> & more"),
        (
            "<title><![CDATA[It&#8217;s <em>new</em>]]></title>",
            "It’s new",
        ),
        ("<title>It&amp;#8217;s&nbsp;new</title>", "It’s\u{a0}new"),
        (
            "<title type='text'>&lt;b&gt;a&lt;/b&gt;</title>",
            "<b>a</b>",
        ),
        (
            "<title type='html'>&lt;kbd&gt;a&lt;/kbd&gt; &amp;amp; b</title>",
            "a & b",
        ),
        ("<title type='xhtml'><div>a <em>b</em></div></title>", "a b"),
        (
            "<media:title>a</media:title><source><title>b</title></source><title>c</title>",
            "c",
        ),
    ] {
        let feed = feed(&format!("<feed><entry>{written}</entry></feed>"));
        assert_eq!(feed.entries[0].title.as_deref().map(str::trim), Some(shown));
    }
}

#[test]
fn an_entry_s_link_is_never_its_comments_or_a_mere_id() {
    let feed = rss(
        "<item><comments>https://a.example/c</comments><guid isPermaLink='false'>https://a.example/1</guid></item>
         <item><guid>show-4711</guid><atom:link rel='replies' href='/c'/></item>
         <item><guid>https://a.example/3</guid></item>
         <item><comments>https://a.example/c</comments><link>https://a.example/4</link></item>",
    );
    assert_eq!(
        links(&feed),
        ["", "", "https://a.example/3", "https://a.example/4"]
    );
}

#[test]
fn atom_with_a_prefix_and_a_base_leads_on_to_its_next_page() {
    let feed = feed(
        "<?xml version='1.0' encoding='gb2312'?><a:feed xml:base='/blog/'><a:link rel='next' href='?page=2'/>
         <a:entry><a:link type='audio/mpeg' href='1.mp3'/><a:link href='文'/></a:entry></a:feed>",
    );
    assert_eq!(links(&feed), ["https://blog.example/blog/%E6%96%87"]);
    assert_eq!(feed.next.unwrap(), "https://blog.example/blog/?page=2");
}

#[test]
fn a_sitemap_s_pictures_are_not_its_pages() {
    let feed = feed(
        "<urlset><url><image:image><image:loc>/1.png</image:loc></image:image><loc> /1 </loc></url></urlset>",
    );
    assert_eq!(links(&feed), ["https://blog.example/1"]);
}

#[test]
fn a_json_feed_is_read_and_other_json_is_not() {
    let feed = feed(
        r#"{"items": [{"id": 1, "url": "/1", "title": null, "date_published": "2027-01-05T08:00:00Z"}],
            "version": "https:\/\/jsonfeed.org\/version\/1.1", "next_url": "2.json"}"#,
    );
    assert_eq!(links(&feed), ["https://blog.example/1"]);
    assert!(feed.entries[0].published.is_some() && feed.next.is_some());
    assert!(Feed::parse(r#"{"version": "2", "items": []}"#, None).is_none());
}

#[test]
fn the_declaration_names_the_encoding() {
    assert_eq!(
        xml_encoding(b"<?xml version='1.0' encoding='gb2312'?>").unwrap(),
        b"GBK"
    );
    assert_eq!(xml_encoding(b"<rss encoding='big5'>"), None);
}

proptest! {
    #![proptest_config(crate::kit::seeded())]

    #[test]
    fn nothing_in_an_entry_causes_a_panic(
        inside in "(<|>|/|&|;|#|\"|title|link|item|<pubDate>|<!\\[CDATA\\[|[0-9]{1,5}|:|-|\\+| |Jan|pm|月){0,30}"
    ) {
        _ = Feed::parse(&format!("<rss><item>{inside}</item></rss>"), None);
        _ = WrittenTime::parse(&inside, true).map(|time| time.whole_day(&shanghai()));
    }
}
