//! Zhihu's API for an account's owner, as its documentation has it.
//!
//! The secret goes to [`ORIGIN`] alone. These requests follow no redirect and are in no recording, and nothing that a
//! reply says is repeated in a message.

use jiff::{Timestamp, civil::Date, tz::Offset};
use pubverify_probes::{Count, Counts, Target, parse_count};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use url::Url;

use crate::{
    config::Config,
    domain::{
        kpi::{
            Coverage, Imported, PostName, Reading,
            import::{Export, collector::Setback},
        },
        message::{Message, message},
        typed::Written,
    },
    fetch::{Network, host_of, http::FetchFailure},
};

const ORIGIN: &str = "https://developer.zhihu.com";
const PLATFORM: &str = "zhihu";
/// Its days are Beijing's.
const OFFSET: Offset = Offset::constant(8);
const PAGE: usize = 50;
const MOST_PAGES: usize = 100;
/// How many of the newest posts a day's collection lists at least, so that a takedown among them is noticed.
const LEAST_LISTED: usize = 100;
/// Where it does not tell the day's quota, this many calls are made: the least that any account has.
const LEAST_QUOTA: usize = 10;

/// Why a call gave no data.
pub(crate) enum ApiError {
    /// The post is missing, unpublished or another's. That is no sign of removal.
    BadParameter,
    /// Too fast, or the day's quota is spent.
    Limited,
    QuotaSpent,
    Other(Setback),
}

impl ApiError {
    fn passing(cause: Message) -> Self {
        let may_pass = true;
        Self::Other(Setback { cause, may_pass })
    }

    fn lasting(cause: Message) -> Self {
        let may_pass = false;
        Self::Other(Setback { cause, may_pass })
    }

    pub fn into_setback(self) -> Setback {
        let (cause, may_pass) = match self {
            Self::BadParameter => (message!("zhihu-api-unreadable"), false),
            Self::Limited => (message!("zhihu-api-limited"), true),
            Self::QuotaSpent => (message!("zhihu-api-quota-spent"), false),
            Self::Other(setback) => return setback,
        };
        Setback { cause, may_pass }
    }
}

type ApiResult<T> = Result<T, ApiError>;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ApiReply {
    code: i64,
    #[serde(default)]
    data: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ZhihuPosts {
    items: Option<Vec<ZhihuPost>>,
    paging: ZhihuPaging,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ZhihuPost {
    url: String,
    created_at: i64,
    title: Option<String>,
    comment_count: Option<u64>,
    favorite_count: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct ZhihuPaging {
    is_end: bool,
    next_offset: Option<String>,
}

/// A post on the owner's list.
pub(crate) struct OwnPost {
    pub target: Target,
    pub title: Option<String>,
    pub published_at: Timestamp,
    counts: Counts,
}

/// The owner's public posts, newest first.
pub(crate) struct OwnPosts {
    pub posts: Vec<OwnPost>,
    /// Whether there are no older ones.
    pub is_whole: bool,
}

/// A missing count is unknown. A true 0 is sent.
fn count(value: &Value) -> Option<Count> {
    parse_count(&value.as_u64()?.to_string())
}

fn counts_in(metrics: &Value) -> Counts {
    let mut counts = Counts::default();
    counts.reads = count(&metrics["ViewCount"]);
    counts.likes = count(&metrics["UpvoteCount"]);
    counts.favorites = count(&metrics["CollectCount"]);
    counts.comments = count(&metrics["CommentCount"]);
    counts.shares = count(&metrics["ShareCount"]);
    counts
}

fn day(time: Timestamp) -> Date {
    OFFSET.to_datetime(time).date()
}

pub(crate) struct Client<'a> {
    pub network: &'a Network,
    pub config: &'a Config,
    pub secret: String,
}

impl Client<'_> {
    async fn call<T: DeserializeOwned>(&self, path: &str, query: &[(&str, &str)]) -> ApiResult<T> {
        let unreadable = || ApiError::passing(message!("zhihu-api-unreadable"));
        let url = Url::parse_with_params(&format!("{ORIGIN}/api/v1/{path}"), query)
            .map_err(|_| unreadable())?;
        let Network { http, pacer, .. } = self.network;
        let turn = pacer.turn(host_of(&url), self.network.rate(&url, PLATFORM));
        turn.await.map_err(|wait| ApiError::passing(wait.cause))?;

        let bearer = format!("Bearer {}", self.secret);
        let timestamp = self.config.clock.now().as_second().to_string();
        let headers = [
            ("authorization", bearer.as_str()),
            ("x-request-timestamp", timestamp.as_str()),
            ("content-type", "application/json"),
        ];
        let failed = |failure: FetchFailure| ApiError::passing(failure.into_obstacle().cause);
        let request = http.request("GET", &url, &headers, Vec::new(), true);
        let sent = http.send(&url, request.map_err(failed)?, None).await;
        let (response, _) = sent.map_err(failed)?;
        tracing::debug!("GET {url} -> {}", response.status);

        let Ok(ApiReply { code, data }) = serde_json::from_slice(&response.body) else {
            return Err(match response.status {
                200 => unreadable(),
                status => ApiError::passing(message!("zhihu-api-status", status)),
            });
        };
        match code {
            0 => serde_json::from_value(data).map_err(|_| unreadable()),
            10001 => Err(ApiError::BadParameter),
            20001 => Err(ApiError::lasting(message!("zhihu-api-unauthorised"))),
            30001 => Err(ApiError::Limited),
            30002 => Err(ApiError::QuotaSpent),
            30003 => Err(ApiError::lasting(message!("zhihu-api-risk-control"))),
            code => Err(ApiError::passing(message!("zhihu-api-code", code))),
        }
    }

    /// Reads page after page until it `has_enough`. The list draws on a quota of its own, which is ample.
    pub async fn posts(&self, has_enough: impl Fn(&[OwnPost]) -> bool) -> ApiResult<OwnPosts> {
        let (mut posts, mut offset, limit) = (Vec::new(), "0".to_owned(), PAGE.to_string());
        for _ in 0..MOST_PAGES {
            let query = [
                ("ContentType", "all"),
                ("SortField", "ts"),
                ("SortOrder", "desc"),
                ("Limit", &limit),
                ("Offset", &offset),
            ];
            let ZhihuPosts { items, paging } = self.call("user/contents", &query).await?;
            let items = items.into_iter().flatten();
            posts.extend(items.filter_map(|item| self.own_post(item)));
            match paging.next_offset.filter(|next| *next != offset) {
                Some(next) if !paging.is_end && !has_enough(&posts) => offset = next,
                _ => {
                    let is_whole = paging.is_end;
                    return Ok(OwnPosts { posts, is_whole });
                }
            }
        }
        let is_whole = false;
        Ok(OwnPosts { posts, is_whole })
    }

    /// `None` for what is no post, such as a question.
    fn own_post(&self, item: ZhihuPost) -> Option<OwnPost> {
        let catalogue = &self.config.platforms.catalogue;
        let target = catalogue.identify(&item.url.parse().ok()?).ok();
        // Its `LikeCount` may be likes or upvotes, so it is left out.
        let mut counts = Counts::default();
        counts.comments = count(&item.comment_count.into());
        counts.favorites = count(&item.favorite_count.into());
        Some(OwnPost {
            target: target.filter(|target| target.platform == PLATFORM)?,
            title: item.title.filter(|title| !title.trim().is_empty()),
            published_at: Timestamp::from_second(item.created_at).ok()?,
            counts,
        })
    }

    /// How many calls for statistics are left today. The owner's other tools draw on them too.
    async fn quota(&self) -> ApiResult<usize> {
        let quotas: Vec<Value> = self.call("quota", &[("APIIDs", "creator")]).await?;
        let creator = quotas.iter().find(|quota| quota["APIID"] == "creator");
        let left = creator.and_then(|quota| quota["RemainingQuota"].as_i64());
        Ok(left.map_or(LEAST_QUOTA, |left| left.try_into().unwrap_or(0)))
    }

    /// The account's followers, and what it earned yesterday.
    async fn account_rows(&self) -> ApiResult<Vec<Imported>> {
        let path = "user/creator_account_stats";
        let stats: Value = self.call(path, &[("ContentType", "all")]).await?;
        let mut followers = Counts::default();
        followers.followers = count(&stats["Followers"]["Total"]);
        let mut rows = vec![self.row(None, followers)];

        // Yesterday is the day before its last update, which may lag.
        let metrics = &stats["Metrics"];
        let updated = metrics["Updated"].as_str().map(Written::parse);
        let today = day(self.config.clock.now());
        if let Some(Ok(updated)) = updated
            && let Ok(date) = updated.date.min(today).yesterday()
            && let Ok(at) = self.config.zone().to_timestamp(date.at(23, 59, 59, 0))
        {
            let mut row = self.row(None, counts_in(&metrics["Yesterday"]));
            row.reading.coverage = Coverage::Day { date };
            (row.reading.at, row.is_dated) = (at, true);
            rows.push(row);
        }
        rows.retain(|row| row.reading.counts != Counts::default());
        Ok(rows)
    }

    /// From the day of its publication to today, which is as near to a running total as can be asked for.
    async fn post_counts(&self, post: &OwnPost) -> ApiResult<Counts> {
        let (first, last) = (day(post.published_at), day(self.config.clock.now()));
        let query = [
            ("ContentUrl", post.target.url.as_str()),
            ("StartDate", &first.min(last).to_string()),
            ("EndDate", &last.to_string()),
        ];
        let stats: Value = match self.call("user/creator_content_stats", &query).await {
            Err(ApiError::BadParameter) => return Ok(Counts::default()),
            answer => answer?,
        };
        let is_its_own = |item: &Value| {
            let token = item["ContentToken"].as_str();
            token.is_none() || token == post.target.id.as_deref()
        };
        // Several items would be one a day, or something else that is no total.
        Ok(match stats["Items"].as_array().map(Vec::as_slice) {
            Some([item]) if is_its_own(item) => counts_in(&item["Metrics"]),
            _ => Counts::default(),
        })
    }

    fn row(&self, post: Option<&OwnPost>, counts: Counts) -> Imported {
        let name = |post: &OwnPost| {
            let (target, time) = (post.target.clone(), post.published_at);
            PostName::new(Some(target), None, post.title.as_deref(), Some(time))
        };
        Imported {
            place: message!("zhihu-api"),
            post: post.and_then(name),
            reading: Reading {
                at: self.config.clock.now(),
                counts,
                published_at: post.map(|post| post.published_at),
                ..Reading::default()
            },
            is_dated: false,
        }
    }

    /// Spends the day's quota on the account and then on its posts, newest first.
    async fn add_statistics(
        &self,
        quota: usize,
        posts: &mut [OwnPost],
        rows: &mut Vec<Imported>,
    ) -> ApiResult<()> {
        let Some(for_posts) = quota.checked_sub(1) else {
            return Ok(());
        };
        match self.account_rows().await {
            Err(ApiError::BadParameter) => {}
            own => rows.extend(own?),
        }
        for post in posts.iter_mut().take(for_posts) {
            post.counts = self.post_counts(post).await?.or(post.counts);
        }
        Ok(())
    }

    /// A day's collection: as much as could be had, and why there is no more, unless that is the quota.
    pub async fn collect(&self) -> ApiResult<(Export, Option<Setback>)> {
        let quota = self.quota().await?;
        let has_enough = |posts: &[OwnPost]| posts.len() >= quota.max(LEAST_LISTED);
        let mut posts = self.posts(has_enough).await?.posts;
        let mut rows = Vec::new();
        let setback = match self.add_statistics(quota, &mut posts, &mut rows).await {
            Ok(()) | Err(ApiError::QuotaSpent) => None,
            Err(ApiError::Limited) if matches!(self.quota().await, Ok(0)) => None,
            Err(refusal) => Some(refusal.into_setback()),
        };
        rows.extend(posts.iter().map(|post| self.row(Some(post), post.counts)));
        let export = Export {
            rows,
            ..Export::default()
        };
        Ok((export, setback))
    }
}
