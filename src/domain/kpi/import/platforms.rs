//! What is particular to each platform's back end.

/// For each platform, sets of headers that only its exports have. The headers of a set are parted by spaces.
const LAYOUTS: &[(&str, &[&str])] = &[
    (
        "wechat",
        &[
            "累积关注人数 净增关注人数",
            "送达人数",
            "传播渠道",
            "渠道 阅读人数",
            "阅读人数占比",
            "微信收藏人数",
        ],
    ),
    ("xiaohongshu", &["笔记标题 曝光"]),
    ("toutiao", &["粉丝展现量", "总铁粉数"]),
    ("zhihu", &["阅读 播放", "阅读 点赞 喜欢"]),
    ("x", &["postid posttext"]),
];

/// The platform whose exports have these headers, which are in lower case and without punctuation.
pub(crate) fn with_headers(headers: &[String]) -> Option<&'static str> {
    let is_there = |name: &str| headers.iter().any(|header| header == name);
    let fits = |set: &&str| set.split(' ').all(is_there);
    let found = LAYOUTS.iter().find(|(_, sets)| sets.iter().any(fits));
    found.map(|(platform, _)| *platform)
}

/// Whether what its pages call reads may be impressions, which are many times more.
pub(crate) fn may_show_impressions(platform: &str) -> bool {
    platform == "toutiao"
}

/// Whether it shows reads to nobody but the owner, who can export them.
pub(super) fn needs_exports(platform: &str) -> bool {
    ["wechat", "zhihu", "xiaohongshu"].contains(&platform)
}
