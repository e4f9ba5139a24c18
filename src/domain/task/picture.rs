//! Screenshots and the owner's own pictures: what is kept of each, and when a screenshot is owed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Task, TaskStatus};
use crate::domain::{
    display_as_json_name,
    error::{Error, Result},
    message::{Message, message},
    words,
};

/// A phone's screenshot or photograph has less.
pub(crate) const LARGEST_PICTURE: usize = 10 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    Verified,
    /// The last look of its watch.
    Closing,
    /// It went, or broke its terms, after it had been live.
    Loss,
    /// The owner attached it, and pubverify vouches for nothing in it.
    Owner,
}

display_as_json_name!(Occasion);

impl Occasion {
    pub fn label(self) -> Message {
        message!("picture-occasion", name = self.to_string())
    }
}

/// Neither can hold a script, and workbooks take both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PictureFormat {
    Png,
    Jpeg,
}

impl PictureFormat {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }
}

/// All that is known of a picture, without its content. Stored as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Caption {
    pub at: Timestamp,
    pub occasion: Occasion,
    /// The address that the browser showed.
    pub url: Option<String>,
    pub sha256: String,
    pub format: PictureFormat,
    pub bytes: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub caption: Caption,
    pub content: Vec<u8>,
}

impl Picture {
    pub fn new(
        content: Vec<u8>,
        occasion: Occasion,
        url: Option<String>,
        at: Timestamp,
    ) -> Result<Self> {
        if content.len() > LARGEST_PICTURE {
            return Err(Error::new(message!(
                "picture-too-large",
                most = LARGEST_PICTURE >> 20
            )));
        }
        let format = match content[..] {
            [0x89, b'P', b'N', b'G', ..] => PictureFormat::Png,
            [0xff, 0xd8, 0xff, ..] => PictureFormat::Jpeg,
            _ => return Err(Error::new(message!("picture-unknown-format"))),
        };
        let caption = Caption {
            at,
            occasion,
            url,
            sha256: words::hex(&Sha256::digest(&content)),
            format,
            bytes: content.len(),
        };
        Ok(Self { caption, content })
    }
}

impl Task {
    /// The screenshot that the look just made calls for. One that failed is still owed at the next look.
    pub fn screenshot_owed(&self, kept: &[Caption], now: Timestamp) -> Option<Occasion> {
        if !self.screenshots || self.held || self.memory.inconclusive_looks > 0 {
            return None;
        }
        let lacks = |occasion, since: Timestamp| {
            let has = kept
                .iter()
                .any(|one| one.occasion == occasion && one.at >= since);
            (!has).then_some(occasion)
        };
        let closing =
            || lacks(Occasion::Closing, self.watch_until).filter(|_| now >= self.watch_until);
        match self.status {
            TaskStatus::Verified if !self.is_in_doubt() => {
                lacks(Occasion::Verified, Timestamp::MIN).or_else(closing)
            }
            TaskStatus::Lost | TaskStatus::Failed
                if self.first_readable_at.is_some() && self.is_in_doubt() =>
            {
                lacks(Occasion::Loss, self.status_since).or_else(closing)
            }
            _ => None,
        }
    }
}
