//! What a column's header says that it holds.
//!
//! No list of names is ever complete, so links, titles and times are also known by their kind:
//! 见刊标题 and 笔记标题 are titles because they end in 标题.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Field {
    Url,
    Title,
    Text,
    PublishedAt,
    Account,
    Mention,
    LinkTo,
    Dofollow,
    Indexable,
    AnyTitle,
    /// The day that a row's counts belong to.
    Date,
    Reads,
    Likes,
    Favorites,
    Comments,
    Shares,
    Followers,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heading {
    pub field: Field,
    /// Among the columns of one field, the lowest is meant.
    pub rank: usize,
    /// What it says besides its kind, by which CSDN标题 belongs to CSDN链接, and 标题2 to 链接2.
    pub qualifier: String,
}

/// Each field's usual names, from the most exact to the least, as [`bare`] spells them.
const NAMES: &[(Field, &str)] = &[
    (
        Field::Url,
        "url 发布链接 文章链接 posturl articleurl 链接 网址 link permalink 回链 作品链接 内容链接 \
         图文链接 链接地址 文章地址 发布地址 内容url urls links 連結 網址",
    ),
    (
        Field::Title,
        "title 文章标题 标题 posttitle articletitle headline 内容标题 作品标题 稿件标题 图文标题 \
         作品名称 题目 標題",
    ),
    (Field::Text, "text 正文 文章正文 文案 body"),
    (
        Field::PublishedAt,
        "publishedat 发布时间 发表时间 发文时间 发稿时间 publishtime publishedtime 发布日期 发表日期 \
         发文日期 发稿日期 publishdate publisheddate publicationdate publishedon pubdate published 發布時間",
    ),
    (Field::Account, "account 账号 帐号 发布账号 账户 帳號"),
    (Field::Mention, "mention 必含词 必含关键词 必含詞"),
    (Field::LinkTo, "linkto 必含链接 必含連結"),
    (Field::Dofollow, "dofollow"),
    (Field::Indexable, "indexable 允许收录"),
    (Field::AnyTitle, "anytitle 允许改标题"),
    (
        Field::Date,
        "date 统计日期 数据日期 统计时间 日期 时间 day time",
    ),
    (
        Field::Reads,
        "reads 阅读量 阅读次数 总阅读次数 阅读数 累计阅读量 累计阅读 总阅读量 阅读 浏览量 浏览数 \
         浏览 views readcount 观看量 观看数 观看 播放量 阅读人数 总阅读人数",
    ),
    (
        Field::Likes,
        "likes 点赞数 点赞量 点赞 点赞次数 赞同数 赞同 赞 upvotes likecount 点赞人数",
    ),
    (
        Field::Favorites,
        "favorites favourites 收藏数 收藏量 收藏 收藏次数 bookmarks 收藏人数 微信收藏人数",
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
        "followers 粉丝数 累计关注人数 累积关注人数 粉丝总数 总粉丝数 累计粉丝数 粉丝量 粉丝 关注者总数 \
         关注者 fans",
    ),
];

/// The endings that give a field away, and the words with which they mean something else.
const KINDS: &[(Field, &str, &str)] = &[
    (
        Field::Url,
        "链接地址 链接 网址 連結 網址 urls url links link",
        "是否",
    ),
    (
        Field::Title,
        "标题 標題 题目 title headline 文章名称 文章名 稿件名称 稿件名 笔记名称 视频名称 新闻名称 \
         内容名称 图文名称 帖子名称 推文名称 作品名称 作品名 篇名 articlename postname",
        "副 小标题 是否 修改 备选 subtitle subhead jobtitle seo meta sitetitle project campaign \
         项目 活动 栏目 网站",
    ),
    (Field::Text, "正文", "是否"),
    (
        Field::PublishedAt,
        "发布时间 发表时间 发文时间 发稿时间 见刊时间 刊发时间 刊登时间 出稿时间 上线时间 \
         发布日期 发表日期 发文日期 发稿日期 见刊日期 刊发日期 刊登日期 出稿日期 上线日期 \
         發布時間 發布日期 datepublished livedate postdate postedat postedon",
        "计划 预计 预定 期望 要求 最晚 原 planned expected",
    ),
];

/// A title or time as it came out outranks the one that was sent in, which a site may have changed.
const AS_PUBLISHED: &str = "见刊 实际 最终 刊出 发布标题 live published final actual";
const AS_SUBMITTED: &str = "原 初稿 拟 计划 original submitted draft working planned";

/// The ranks of the usual names start here, with room before them for [`AS_PUBLISHED`].
const USUAL: usize = 100;
const BY_KIND: usize = 200;
const SUBMITTED: usize = 300;

impl Heading {
    pub fn of(name: &str) -> Option<Self> {
        let bare = bare(name);
        let usual = NAMES.iter().find_map(|&(field, names)| {
            let at = names.split_whitespace().position(|known| known == bare)?;
            Some(Self {
                field,
                rank: USUAL + at,
                qualifier: in_brackets(name),
            })
        });
        usual.or_else(|| Self::by_kind(name, &bare))
    }

    /// Whether neither is more clearly meant, as with CSDN链接 and 掘金网址.
    pub fn is_peer_of(&self, other: &Self) -> bool {
        let is_usual = (USUAL..BY_KIND).contains(&self.rank);
        self.rank == other.rank || (!is_usual && self.rank / USUAL == other.rank / USUAL)
    }

    fn by_kind(name: &str, bare: &str) -> Option<Self> {
        /// In bytes. Anything longer is a sentence.
        const LONGEST: usize = 36;
        if bare.len() > LONGEST {
            return None;
        }
        let stem =
            bare.trim_end_matches(|last: char| last.is_numeric() || "一二三四五".contains(last));
        KINDS.iter().find_map(|&(field, endings, exceptions)| {
            let (at, before) = endings
                .split_whitespace()
                .enumerate()
                .find_map(|(at, ending)| Some((at, stem.strip_suffix(ending)?)))?;
            let group = if has_any(bare, AS_PUBLISHED) {
                0
            } else if has_any(bare, AS_SUBMITTED) {
                SUBMITTED
            } else {
                BY_KIND
            };
            (!has_any(bare, exceptions)).then(|| Self {
                field,
                rank: group + at,
                qualifier: format!("{before}{}{}", &bare[stem.len()..], in_brackets(name)),
            })
        })
    }
}

/// Whether `text` holds one of these words, which spaces part.
pub(crate) fn has_any(text: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| text.contains(word))
}

/// A name without its case, width, punctuation and bracketed remarks.
pub(crate) fn bare(name: &str) -> String {
    letters(name, false)
}

/// The bracketed remarks of a name, such as its unit.
pub(crate) fn in_brackets(name: &str) -> String {
    letters(name, true)
}

fn letters(name: &str, bracketed: bool) -> String {
    let mut is_inside = false;
    let folded = name.chars().take(80).nfkc().flat_map(char::to_lowercase);
    folded
        .filter(|letter| {
            match letter {
                '(' | '[' | '【' => is_inside = true,
                ')' | ']' | '】' => is_inside = false,
                _ => {}
            }
            is_inside == bracketed && letter.is_alphanumeric()
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(name: &str) -> Option<Field> {
        Heading::of(name).map(|heading| heading.field)
    }

    #[test]
    fn a_title_is_known_by_its_kind() {
        for name in [
            "见刊标题",
            "新闻标题",
            "笔记标题",
            "文章名称",
            "【必填】稿件名",
            "标题 / Title",
            "标题2",
            "Page Title",
            "Published headline",
        ] {
            assert_eq!(field(name), Some(Field::Title), "{name}");
        }
    }

    #[test]
    fn a_lookalike_names_no_field() {
        for name in [
            "副标题",
            "Subtitle",
            "Job title",
            "媒体名称",
            "标题字数",
            "是否改标题",
            "是否带链接",
            "计划发布时间",
            "粉丝阅读(播放)量",
            "新增粉丝数",
        ] {
            assert_eq!(field(name), None, "{name}");
        }
    }

    #[test]
    fn the_title_as_published_outranks_the_one_sent_in() {
        let ranks =
            ["见刊标题", "标题", "新闻标题", "原标题"].map(|name| Heading::of(name).unwrap().rank);
        assert!(ranks.is_sorted_by(|better, worse| better < worse));
    }
}
