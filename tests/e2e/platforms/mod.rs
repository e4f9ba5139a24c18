//! Every state of each platform, and the traps in its pages.

mod csdn;
mod juejin;
mod roads;
mod toutiao;
mod wechat;
mod weibo;
mod zhihu;

use serde_json::json;

use crate::{pages::*, world::*};

const LONG_AGO: [&str; 2] = ["--published-at", "2027-01-01"];
