//! Which failures pass by themselves, and how long to wait for that.
//!
//! `backoff` is no longer maintained (RUSTSEC-2025-0012, no vulnerability), so it is used in this
//! file only.

use std::time::{Duration, SystemTime};

use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use pubverify_probes::Response;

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
    Some(wait.min(Duration::from_hours(24)))
}

#[cfg(test)]
mod tests {
    use super::*;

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
