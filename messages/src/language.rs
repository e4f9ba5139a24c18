//! The reader's language.

use crate::Message;

/// A language that every message is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// Also the language of JSON and of logs.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Language {
    /// The language of a tag or a locale, such as `zh`, `en-GB` or `zh_CN.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        match tag.trim().to_lowercase().split(['-', '_', '.']).next()? {
            "en" | "english" => Some(Self::English),
            "zh" | "中文" | "简体中文" | "chinese" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// Its BCP 47 tag.
    pub fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// The message in this language.
    pub fn render(self, message: &Message) -> String {
        message.render(self)
    }
}
