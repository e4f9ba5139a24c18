//! Reads an author's list, through a browser if plain requests are turned away and one is allowed.

use std::{panic::AssertUnwindSafe, time::Duration};

use futures_util::FutureExt;
use jiff::Timestamp;
use pubverify_probes::{
    AuthorList, ListLook, ListedPage, Obstacle, Profile, Reply, Request, Target,
};

use super::{CheckResult, CheckSubject, Checker};
use crate::{
    domain::{
        look::CheckOptions,
        message::{Message, message},
        phrase,
    },
    fetch::{FetchOptions, Visit, browser::Tab},
};

type ListResult = Result<AuthorList, Obstacle>;

/// What to read, and how.
pub(crate) struct ListOptions {
    /// With none, the latest few pages.
    pub since: Option<Timestamp>,
    /// Also where the platform's settings do not ask for one.
    pub browser: bool,
    pub public_only: bool,
}

pub(crate) struct ListRead {
    pub list: ListResult,
    /// Whether all of it came from private addresses, so that its links may lead to such.
    pub was_private: bool,
    /// The pauses that hosts asked for.
    pub pauses: Vec<(String, Duration)>,
}

impl Checker {
    pub(crate) async fn read_list(&self, profile: &Profile, options: ListOptions) -> ListRead {
        let start = || {
            ListLook::new(
                self.config.platforms.catalogue.clone(),
                profile,
                options.since,
                self.config.zone(),
            )
        };
        let access = FetchOptions {
            public_only: options.public_only,
            ..FetchOptions::default()
        };
        let mut visit = Visit::new(&self.network, access);
        let mut list = self.fetch_list(start(), &mut visit).await;

        let asked = options.browser.then_some(true);
        let may_browse = |obstacle| self.may_browse(&profile.platform, asked, obstacle);
        let is_turned_away = list.is_err() && visit.was_answered && visit.pauses.is_empty();
        if is_turned_away && list.as_ref().is_err_and(may_browse) {
            let public_only = !visit.may_go_inside();
            list = Box::pin(self.browse_list(start(), profile, &mut visit, public_only)).await;
        } else if let Err(obstacle) = &mut list
            && is_turned_away
            && profile.guest_request().is_some()
        {
            let advice = phrase::advice(message!(
                "follow-needs-browser",
                platform = profile.platform
            ));
            obstacle.cause = Message::clauses([&obstacle.cause, &advice]);
        }
        ListRead {
            list,
            was_private: visit.may_go_inside(),
            pauses: visit.pauses,
        }
    }

    /// What stands at an address that a list gives, and the pauses that hosts asked for.
    pub(crate) async fn read_listed(
        &self,
        target: &Target,
        title: Option<&str>,
        public_only: bool,
    ) -> (ListedPage, Vec<(String, Duration)>) {
        let subject = CheckSubject {
            target: target.clone(),
            asked: CheckOptions {
                url: target.url.to_string(),
                title: title.map(String::from),
                was_listed: true,
                browser: Some(false),
                ..CheckOptions::default()
            },
        };
        let access = FetchOptions {
            record: true,
            public_only,
            ..FetchOptions::default()
        };
        let look = AssertUnwindSafe(Box::pin(self.look(&subject, access)));
        // A page that crashes its look must not keep the whole list from being read.
        let Ok(CheckResult {
            findings,
            mut recorded,
            pauses,
            ..
        }) = look.catch_unwind().await
        else {
            return (ListedPage::Unread, Vec::new());
        };
        let last = recorded.exchanges.pop().and_then(|last| last.reply.ok());
        let catalogue = self.config.platforms.catalogue.clone();
        let page = self.parse(move || ListedPage::new(&findings, last.as_ref(), &catalogue));
        (page.await.unwrap_or(ListedPage::Unread), pauses)
    }

    async fn fetch_list(&self, mut look: ListLook, visit: &mut Visit<'_>) -> ListResult {
        while let Some(request) = look.request() {
            let reply = visit.get(request, look.platform()).await;
            look = self.take_reply(look, reply).await?;
        }
        look.finish()
    }

    async fn take_reply(&self, mut look: ListLook, reply: Reply) -> Result<ListLook, Obstacle> {
        self.parse(move || {
            look.read(reply);
            look
        })
        .await
    }

    async fn browse_list(
        &self,
        mut look: ListLook,
        profile: &Profile,
        visit: &mut Visit<'_>,
        public_only: bool,
    ) -> ListResult {
        let mut tab = Tab::open(&self.network, public_only).await?;
        if let Some(request) = profile.guest_request() {
            // Only the cookies are wanted, and the list will tell whether they came.
            (look, _) = self.load_list(&mut tab, look, &request).await?;
        }
        while let Some(request) = look.request() {
            let (same_look, reply) = self.load_list(&mut tab, look, &request).await?;
            look = self.take_reply(same_look, reply).await?;
        }
        (visit.was_private, visit.pauses) = tab.close();
        look.finish()
    }

    async fn load_list(
        &self,
        tab: &mut Tab,
        look: ListLook,
        request: &Request,
    ) -> Result<(ListLook, Reply), Obstacle> {
        let platform = look.platform().to_owned();
        let shows = |look: &ListLook, response: &_| look.recognises(response).then_some(true);
        self.load(tab, request, &platform, look, shows).await
    }
}
