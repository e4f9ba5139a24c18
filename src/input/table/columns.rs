//! What people call the columns that pubverify reads.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Url,
    Title,
    Text,
    PublishedAt,
    Account,
    /// The day that a row's counts belong to.
    Date,
    Reads,
    Likes,
    Favorites,
    Comments,
    Shares,
    Followers,
}

/// For each field, its names from the most exact to the least, without spaces or punctuation.
const NAMES: &[(Field, &str)] = &[
    (
        Field::Url,
        "url 发布链接 文章链接 posturl articleurl 链接 网址 link permalink 回链 作品链接 内容链接 图文链接 链接地址 文章地址 发布地址 内容url urls links 連結 網址",
    ),
    (
        Field::Title,
        "title 文章标题 标题 posttitle articletitle headline 内容标题 作品标题 稿件标题 图文标题 作品名称 题目 標題",
    ),
    (Field::Text, "text 正文 文章正文 文案 body"),
    (
        Field::PublishedAt,
        "publishedat 发布时间 发表时间 发文时间 发稿时间 publishtime publishedtime 发布日期 发表日期 发文日期 发稿日期 publishdate publisheddate publicationdate publishedon pubdate published 發布時間",
    ),
    (Field::Account, "account 账号 帐号 发布账号 账户 帳號"),
    (Field::Date, "date 统计日期 数据日期 统计时间 日期 时间 day"),
    (
        Field::Reads,
        "reads 阅读量 阅读次数 总阅读次数 阅读数 累计阅读量 累计阅读 总阅读量 阅读 浏览量 浏览数 浏览 views readcount 播放量 阅读人数 总阅读人数",
    ),
    (
        Field::Likes,
        "likes 点赞数 点赞量 点赞 点赞次数 赞同数 赞同 赞 upvotes likecount 点赞人数",
    ),
    (
        Field::Favorites,
        "favorites favourites 收藏数 收藏量 收藏 收藏次数 bookmarks 收藏人数",
    ),
    (
        Field::Comments,
        "comments 评论数 评论量 评论 评论次数 留言数 commentcount",
    ),
    (
        Field::Shares,
        "shares 分享数 分享量 分享 分享次数 总分享次数 转发数 转发量 转发 reposts 分享人数",
    ),
    (
        Field::Followers,
        "followers 粉丝数 累计关注人数 累积关注人数 粉丝总数 总粉丝数 累计粉丝数 粉丝量 粉丝 关注者总数 关注者 fans",
    ),
];

/// A name without its case, width, punctuation and bracketed remark.
fn bare(name: &str) -> String {
    let folded = name.chars().take(80).nfkc().flat_map(char::to_lowercase);
    folded
        .take_while(|letter| !matches!(letter, '(' | '[' | '【'))
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}

/// A column of links that are not posts.
pub(super) fn is_other_link(name: &str) -> bool {
    let name = bare(name);
    [
        "主页",
        "封面",
        "图片",
        "截图",
        "头像",
        "案例",
        "原文",
        "素材",
        "profile",
        "image",
        "cover",
        "avatar",
        "screenshot",
        "source",
    ]
    .iter()
    .any(|word| name.contains(word))
}

/// The field that a header names, and how exactly: lower is better.
pub(crate) fn field_of(name: &str) -> Option<(Field, usize)> {
    let bare = bare(name);
    let exact = NAMES.iter().find_map(|(field, names)| {
        Some((*field, names.split(' ').position(|known| known == bare)?))
    });
    // "CSDN链接" and "掘金链接" side by side are two posts a row.
    let names_links = bare.chars().count() <= 14
        && ["链接", "url", "link"]
            .iter()
            .any(|ending| bare.ends_with(ending))
        && !is_other_link(name);
    exact.or(names_links.then_some((Field::Url, usize::MAX)))
}
