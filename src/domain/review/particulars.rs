//! All that a job asks, with the review that it may have come from.

use serde_json::Value;

use crate::domain::{
    job::Job,
    message::{Message, message},
};

impl Job {
    /// All that was asked, a line for each part.
    pub fn particulars(&self) -> Vec<Message> {
        let text = |value: &Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from)
        };
        let review = &self.request["review"];
        let explanation = review["rendered_text"]
            .as_str()
            .or(review["agent_interpretation"]["text"].as_str());
        let brief = self.brief.text.iter().flat_map(|brief| brief.lines());

        let mut lines = Vec::from_iter(self.title.iter().map(|title| message!("job-title", title)));
        lines.extend(brief.map(Message::from));
        lines.extend(
            self.brief
                .fields
                .iter()
                .map(|(name, value)| format!("{name} = {}", text(value)).into()),
        );
        lines.extend(self.parent.iter().map(|id| message!("job-parent", id)));
        if !self.children.is_empty() {
            lines.push(message!(
                "job-children",
                ids = Message::list(&self.children)
            ));
        }
        lines.extend(
            review["id"]
                .as_str()
                .map(|id| message!("job-of-review", id)),
        );
        lines.extend(review.get("figures").map(super::standing::of));
        lines.extend(explanation.map(Message::from));
        lines.extend(
            self.request["snapshot_sha256"]
                .as_str()
                .map(|sha256| message!("job-snapshot", sha256)),
        );
        lines
    }
}
