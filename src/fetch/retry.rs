//! Which failures pass by themselves, and how long to wait for that.
//!
//! `backoff` is no longer maintained (RUSTSEC-2025-0012, no vulnerability), so it is used in this
//! file only.

use std::time::{Duration, SystemTime};

use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use jiff::Timestamp;
use pubverify_probes::Response;

const LONGEST_PAUSE: Duration = Duration::from_hours(24);

/// The pause before each further try.
pub(super) fn pauses() -> impl Iterator<Item = Duration> {
    const RETRIES: usize = 2;
    let mut backoff = ExponentialBackoffBuilder::new()
        .with_initial_interval(Duration::from_millis(300))
        .with_multiplier(3.0)
        .with_max_elapsed_time(None)
        .build();
    std::iter::from_fn(move || backoff.next_backoff()).take(RETRIES)
}

/// A challenge may come as a 503, and asking again would be fighting it.
pub(super) fn is_transient(response: &Response) -> bool {
    matches!(response.status, 408 | 429 | 500 | 502 | 503 | 504)
        && response.header("cf-mitigated").is_none()
}

/// The header in which a host asks for a pause, and how long that is.
pub(super) fn pause_asked(
    response: &Response,
    now: SystemTime,
) -> Option<(&'static str, Duration)> {
    if let Some(wait) = response
        .header("retry-after")
        .and_then(|value| retry_after(value, now))
    {
        return Some(("Retry-After", wait));
    }
    // These come with every reply, and only with a 429 do they ask for anything.
    ["X-RateLimit-Reset", "RateLimit-Reset"]
        .into_iter()
        .filter(|_| response.status == 429)
        .find_map(|name| Some((name, until_reset(response.header(name)?, now)?)))
}

/// Mastodon gives a time, Bluesky the seconds since 1970, and others the seconds from now.
fn until_reset(value: &str, now: SystemTime) -> Option<Duration> {
    const EARLIEST_TIME: i64 = 1_000_000_000;
    let reset: Timestamp = match value.trim().parse() {
        Ok(..EARLIEST_TIME) => return retry_after(value, now),
        Ok(seconds) => Timestamp::from_second(seconds).ok()?,
        Err(_) => value.trim().parse().ok()?,
    };
    let now = now.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    let wait = Duration::from_secs(reset.as_second().try_into().ok()?).saturating_sub(now);
    Some(wait.min(LONGEST_PAUSE))
}

/// `Retry-After` as seconds or as a date, up to a day.
pub(crate) fn retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let value = value.trim();
    let is_number = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    let wait = if is_number {
        Duration::from_secs(value.parse().unwrap_or(u64::MAX))
    } else {
        httpdate::parse_http_date(value)
            .ok()?
            .duration_since(now)
            .unwrap_or_default()
    };
    Some(wait.min(LONGEST_PAUSE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_limits_reset_is_read_as_a_time_or_as_seconds() {
        let now = httpdate::parse_http_date("Tue, 05 Jan 2027 08:00:00 GMT").unwrap();
        let seconds = |value| until_reset(value, now).map(|wait| wait.as_secs());
        assert_eq!(seconds("2027-01-05T08:05:00.000000Z"), Some(300));
        assert_eq!(seconds("1799136300"), Some(300));
        assert_eq!(seconds("300"), Some(300));
        assert_eq!(seconds("-1"), None);
    }

    #[test]
    fn retry_after_is_read_in_both_forms_and_capped() {
        let now = httpdate::parse_http_date("Tue, 05 Jan 2027 08:00:00 GMT").unwrap();
        let seconds = |value| retry_after(value, now).map(|wait| wait.as_secs());
        assert_eq!(seconds("120"), Some(120));
        assert_eq!(seconds("Tue, 05 Jan 2027 08:02:00 GMT"), Some(120));
        assert_eq!(seconds("Tue, 05 Jan 2027 07:00:00 GMT"), Some(0));
        assert_eq!(seconds("99999999999999999999999"), Some(86_400));
        assert_eq!(seconds("soon"), None);
    }
}
