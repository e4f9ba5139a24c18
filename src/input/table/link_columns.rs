//! Which columns hold the links of posts. A sheet has others too: covers, profiles, the client's site.

use pubverify_probes::{Catalogue, WEB};

use super::{
    Cell, Field, Heading, Table,
    heading::{bare, has_any, in_brackets},
};
use crate::input::link::{is_front_page, target};

/// What a column's links are, by its header. The first role that any column has holds the posts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LinkRole {
    /// 发布链接, `Live URL`.
    Named,
    /// CSDN, 掘金, or no header at all.
    Unnamed,
    /// The original of a reprint, but in a sheet of backlinks the page that holds the link.
    Source,
    /// The client's own page, to which the posts lead.
    Target,
    /// Notes and texts, which may mention a link.
    Aside,
    /// Never a post.
    Other,
}

const OTHER: &str = "主页 封面 图片 截图 头像 案例 素材 附件 作者 checkedurl redirect \
                     profile image cover avatar screenshot thumbnail author";
const TARGET: &str = "目标 客户 落地 锚 必含 target client landing anchor destination linkto \
                      linkurl linkedurl linkedpage urlto tourl pageto moneypage";
const SOURCE: &str = "原文 来源 参考 source original";
const ASIDE: &str = "备注 说明 描述 摘要 简介 note remark description summary reason warning";
/// Words for posts that hold one of those above.
const LOOKALIKES: [&str; 5] = ["客户端", "coverage", "resource", "backlink", "permalink"];

/// How many of a column's links are looked at to tell what they are.
const SAMPLE: usize = 20;

/// What the cells of one column that hold links have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct ColumnLinks {
    count: usize,
    has_hyperlink: bool,
    shows_link: bool,
    leads_past_front_page: bool,
    sample: Vec<Cell>,
}

impl ColumnLinks {
    pub fn add(&mut self, cell: &Cell) {
        self.count += 1;
        self.has_hyperlink |= !cell.links.is_empty();
        self.shows_link |= cell.shows_link();
        if !self.leads_past_front_page {
            self.leads_past_front_page = !cell.addresses().iter().all(|link| is_front_page(link));
        }
        if self.sample.len() < SAMPLE {
            self.sample.push(cell.clone());
        }
    }
}

impl Table {
    /// The columns that hold posts' links, from left to right.
    pub fn link_columns(&self, catalogue: &Catalogue) -> Vec<usize> {
        let is_title_linked = self
            .columns(Field::Title)
            .iter()
            .filter_map(|(title, _)| self.links.get(title))
            .any(|links| links.has_hyperlink);
        let roles: Vec<(usize, LinkRole)> = self
            .columns_with_links()
            .map(|column| (column, self.role(column, is_title_linked)))
            .collect();
        let with_role = |wanted: LinkRole| {
            let having = roles.iter().filter(move |(_, role)| *role == wanted);
            having.map(|(column, _)| *column)
        };
        match roles.iter().map(|(_, role)| *role).min() {
            Some(LinkRole::Named) => self.named_and_peers(&roles, catalogue),
            Some(LinkRole::Aside) => {
                let most_linked = with_role(LinkRole::Aside)
                    .rev()
                    .max_by_key(|column| self.links[column].count);
                most_linked.into_iter().collect()
            }
            // With no link in it, a column headed 链接 still tells each row what it lacks.
            Some(LinkRole::Other) | None => {
                let named = self
                    .columns(Field::Url)
                    .into_iter()
                    .map(|(column, _)| column);
                named
                    .filter(|&column| !has_any(&bare(&self.header[column]), OTHER))
                    .take(1)
                    .collect()
            }
            Some(role) => with_role(role).collect(),
        }
    }

    pub fn columns_with_links(&self) -> impl Iterator<Item = usize> {
        self.links.keys().copied()
    }

    /// Whether the header of a column with links gives no reason to think that they are not posts.
    pub fn may_hold_posts(&self, column: usize) -> bool {
        self.role(column, false) <= LinkRole::Unnamed
    }

    fn role(&self, column: usize, is_title_linked: bool) -> LinkRole {
        let name = &self.header[column];
        let links = &self.links[&column];
        let has_only_front_pages = self.header.len() > 1 && !links.leads_past_front_page;
        let heading = Heading::of(name);
        let is_plain = heading
            .as_ref()
            .is_some_and(|heading| heading.qualifier.is_empty());
        match (heading.map(|heading| heading.field), role_by_words(name)) {
            (Some(Field::Url), _) if is_plain => LinkRole::Named,
            (Some(Field::LinkTo), _) => LinkRole::Other,
            (Some(Field::Title), _) if links.has_hyperlink => LinkRole::Unnamed,
            (_, Some(role)) => role,
            _ if has_only_front_pages => LinkRole::Aside,
            (Some(Field::Url), _) => LinkRole::Named,
            (Some(_), _) => LinkRole::Aside,
            (None, _) if has_any(&bare(name), ASIDE) => LinkRole::Aside,
            // Beside linked titles, a linked name leads to its owner.
            (None, _) if is_title_linked && !links.shows_link => LinkRole::Aside,
            (None, _) => LinkRole::Unnamed,
        }
    }

    /// The best named columns, with any that go on from them: 链接2, or one of a platform's posts.
    fn named_and_peers(&self, roles: &[(usize, LinkRole)], catalogue: &Catalogue) -> Vec<usize> {
        let heading = |column: usize| Heading::of(&self.header[column]);
        let named = roles.iter().filter(|(_, role)| *role == LinkRole::Named);
        let best = named
            .filter_map(|(column, _)| heading(*column))
            .min_by_key(|heading| heading.rank);
        let mut chosen: Vec<usize> = Vec::new();
        for &(column, _) in roles.iter().filter(|(_, role)| *role <= LinkRole::Unnamed) {
            let is_chosen = match heading(column) {
                Some(heading) if heading.field != Field::Url => false,
                Some(heading) if best.as_ref().is_some_and(|best| heading.is_peer_of(best)) => true,
                Some(heading) if heading.qualifier.ends_with(char::is_numeric) => true,
                // A header that is merged over several columns is stored in the first.
                None if self.header[column].is_empty() => {
                    chosen.last().is_some_and(|last| last + 1 == column)
                }
                _ => self.holds_platform_posts(column, catalogue),
            };
            if is_chosen {
                chosen.push(column);
            }
        }
        chosen
    }

    fn holds_platform_posts(&self, column: usize, catalogue: &Catalogue) -> bool {
        let is_post = |link: &str| target(link, catalogue).is_ok_and(|post| post.platform != WEB);
        let mut sample = self.links[&column].sample.iter();
        sample.all(|cell| cell.addresses().iter().all(|link| is_post(link)))
    }
}

fn role_by_words(name: &str) -> Option<LinkRole> {
    let mut words = bare(name) + &in_brackets(name);
    for lookalike in LOOKALIKES {
        words = words.replace(lookalike, " ");
    }
    let roles = [
        (OTHER, LinkRole::Other),
        (TARGET, LinkRole::Target),
        (SOURCE, LinkRole::Source),
    ];
    let found = roles.into_iter().find(|(known, _)| has_any(&words, known));
    found.map(|(_, role)| role)
}
