//! What a table says of its posts besides their counts: their ids, their states, and what its dates mean.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;

use super::blocks::TableBlock;
use crate::{
    domain::typed::Written,
    input::table::{
        Cell, Row,
        heading::{bare, has_any},
    },
};

const ID: &str = "id postid articleid noteid tweetid itemid 文章id 作品id 内容id 笔记id";
const STATE: &str = "status state 状态 发布状态 审核状态 文章状态 作品状态";
const IN_REVIEW: &str = "审核中 待审 review pending";
const NOT_PUBLIC: &str = "草稿 未通过 不通过 失败 未发布 待发布 定时 删除 撤回 下架 下线 仅我 仅自己 私密 \
                          draft rejected failed unpublished scheduled deleted removed private";
/// Headers that say by themselves that a date is that of the counts.
const COUNTED_ON: &str = "统计 数据";

/// What a back end says of a post.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BackEndState {
    Published,
    InReview,
    NotPublic,
}

impl BackEndState {
    pub fn of(cell: &Cell) -> Self {
        match bare(&cell.text) {
            text if has_any(&text, NOT_PUBLIC) => Self::NotPublic,
            text if has_any(&text, IN_REVIEW) => Self::InReview,
            _ => Self::Published,
        }
    }
}

fn column(block: &TableBlock, names: &str) -> Option<usize> {
    let is_named = |header: &String| names.split(' ').any(|name| name == bare(header));
    block.table.header.iter().position(is_named)
}

pub(super) fn state_column(block: &TableBlock) -> Option<usize> {
    column(block, STATE)
}

pub(super) fn is_id_name(name: &str) -> bool {
    ID.split(' ').any(|known| known == bare(name))
}

/// A column of the platform's own ids, and not of row numbers.
pub(super) fn id_column(block: &TableBlock) -> Option<usize> {
    column(block, ID).filter(|&at| block.rows.iter().any(|row| id(row.cell(at)).is_some()))
}

/// The id in a cell, unless a spreadsheet has taken it for a number and cut its digits.
pub(super) fn id(cell: &Cell) -> Option<&str> {
    const SHORTEST: usize = 6;
    const EXACT_DIGITS: usize = 15;
    let id = cell.value()?;
    let is_whole = !cell.is_number || id.len() <= EXACT_DIGITS;
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    (id.len() >= SHORTEST && is_whole && id.bytes().all(is_plain)).then_some(id)
}

/// Whether the column `date` holds the day on which each post appeared, and not the day of its counts.
///
/// `name` is the column that tells one post from another. Counts that were read together have one date, and a
/// post that was read on several days has several rows. A back end's list has neither.
pub(super) fn is_day_of_posting(
    block: &TableBlock,
    date: usize,
    name: usize,
    is_back_end_list: bool,
    today: Date,
) -> bool {
    if has_any(&bare(&block.table.header[date]), COUNTED_ON) {
        return false;
    }
    let day = |row: &Row| Some(Written::parse_near(&row.cell(date).text, today).ok()?.date);
    let mut days_of: HashMap<&str, HashSet<Date>> = HashMap::new();
    for row in &block.rows {
        if let Some((name, day)) = row.cell(name).value().zip(day(row)) {
            days_of.entry(name).or_default().insert(day);
        }
    }
    let days: HashSet<&Date> = days_of.values().flatten().collect();
    // The issues of a series share a title, but they are seldom most of an account's posts.
    let (once, again): (Vec<usize>, Vec<usize>) =
        (days_of.values().map(HashSet::len)).partition(|&days| days == 1);
    is_back_end_list || (days.len() > 1 && again.iter().sum::<usize>() < once.len())
}
