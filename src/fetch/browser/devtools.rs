//! Commands and events on the browser's one socket.

use std::{collections::HashMap, time::Duration};

use futures_util::{SinkExt, StreamExt};
use pubverify_probes::Obstacle;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::{Message, protocol::WebSocketConfig};

use crate::domain::message::message;

/// The browser answers at once for itself, however busy a page is.
const ANSWER_WITHIN: Duration = Duration::from_secs(20);
/// The largest page, were every character of it escaped.
const LARGEST_MESSAGE: usize = 7 * crate::fetch::http::LARGEST_BODY;

enum Order {
    Call(Value, oneshot::Sender<Value>),
    Listen(String, mpsc::UnboundedSender<Value>),
    Close,
}

/// Who waits for an answer, and who listens to each page's events. Any of them may have given up.
#[derive(Default)]
struct Recipients {
    callers: HashMap<u64, oneshot::Sender<Value>>,
    listeners: HashMap<String, mpsc::UnboundedSender<Value>>,
}

impl Recipients {
    fn listen(&mut self, session: String, listener: mpsc::UnboundedSender<Value>) {
        self.callers.retain(|_, caller| !caller.is_closed());
        self.listeners.retain(|_, listener| !listener.is_closed());
        self.listeners.insert(session, listener);
    }

    fn deliver(&mut self, received: Value) {
        let caller = received["id"]
            .as_u64()
            .and_then(|id| self.callers.remove(&id));
        let session = received["sessionId"].as_str();
        if let Some(caller) = caller {
            caller.send(received).ok();
        } else if let Some(listener) = session.and_then(|session| self.listeners.get(session)) {
            listener.send(received).ok();
        }
    }
}

#[derive(Clone)]
pub(super) struct DevTools(mpsc::UnboundedSender<Order>);

pub(super) fn gone() -> Obstacle {
    Obstacle::new(message!("fetch-browser-gone"))
}

impl DevTools {
    pub async fn connect(address: &str) -> Result<Self, Obstacle> {
        let limits = WebSocketConfig::default()
            .max_message_size(Some(LARGEST_MESSAGE))
            .max_frame_size(Some(LARGEST_MESSAGE));
        let connected = tokio::time::timeout(
            ANSWER_WITHIN,
            tokio_tungstenite::connect_async_with_config(address, Some(limits), true),
        )
        .await;
        let (mut socket, _) = connected.ok().and_then(Result::ok).ok_or_else(gone)?;
        let (sender, mut orders) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut recipients = Recipients::default();
            for id in 1u64.. {
                tokio::select! {
                    order = orders.recv() => match order {
                        Some(Order::Call(mut call, answer)) => {
                            call["id"] = id.into();
                            recipients.callers.insert(id, answer);
                            let sending = socket.send(Message::text(call.to_string()));
                            let Ok(Ok(())) = tokio::time::timeout(ANSWER_WITHIN, sending).await else { break };
                        }
                        Some(Order::Listen(session, listener)) => recipients.listen(session, listener),
                        Some(Order::Close) | None => break,
                    },
                    received = socket.next() => {
                        let Some(Ok(received)) = received else { break };
                        recipients.deliver(serde_json::from_slice(&received.into_data()).unwrap_or_default());
                    }
                }
            }
        });
        Ok(Self(sender))
    }

    /// A command for a page's `session` may wait as long as that page likes. One for the browser itself
    /// that goes unanswered ends the connection.
    pub async fn call(
        &self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<Value, Obstacle> {
        let mut call = json!({"method": method, "params": params});
        if let Some(session) = session {
            call["sessionId"] = session.into();
        }
        let (answer, answered) = oneshot::channel();
        drop(self.0.send(Order::Call(call, answer)));
        let answer = match session {
            Some(_) => answered.await.ok(),
            None => tokio::time::timeout(ANSWER_WITHIN, answered)
                .await
                .inspect_err(|_| drop(self.0.send(Order::Close)))
                .ok()
                .and_then(Result::ok),
        };
        let mut answer = answer.ok_or_else(gone)?;
        match answer["error"]["message"].as_str() {
            Some(cause) => Err(Obstacle::new(message!("fetch-browser-failed", cause))),
            None => Ok(answer["result"].take()),
        }
    }

    pub fn events(&self, session: &str) -> mpsc::UnboundedReceiver<Value> {
        let (sender, events) = mpsc::unbounded_channel();
        drop(self.0.send(Order::Listen(session.into(), sender)));
        events
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    pub async fn closed(&self) {
        self.0.closed().await;
    }
}
