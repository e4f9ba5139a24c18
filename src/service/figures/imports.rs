//! The owner's data as a caller hands it in: previewed, imported, listed and undone.

use std::sync::Arc;

use super::Service;
use crate::{
    domain::{
        access::roles::Action,
        error::{Error, Result},
        id::parse_number,
        kpi::import::{
            collector::Collector,
            fit::Scrutiny,
            ledger::{Import, ImportOutcome},
            majority,
        },
        message::message,
        task::WatchRequest,
        team::Account,
        words,
    },
    input::counts::moment,
    service::collecting::collected,
    store::imports::{Addable, Submission},
};

/// In characters, of a source or a file's name.
const LONGEST_NAME: usize = 200;
/// So many of a file's links tell whose it is as well as all.
const LINKS_ASKED: usize = 50;

#[derive(Default)]
pub(crate) struct ImportRequest {
    /// A path, or `-` for standard input.
    pub file: String,
    /// Of an upload, for which `file` is only a name.
    pub content: Option<Vec<u8>>,
    pub account: String,
    pub source: String,
    pub collected_at: Option<String>,
    /// Whether to make a task for each row whose link has none.
    pub add: bool,
    /// Only says what would be done.
    pub dry_run: bool,
    /// Whether to take a file that does not fit the account.
    pub force: bool,
}

impl Service {
    pub async fn import(&self, request: ImportRequest) -> Result<ImportOutcome> {
        let app = self.allow(Action::Import).await?;
        if request.add {
            self.allow(Action::Watch).await?;
        }
        if request.force {
            self.allow(Action::Administer).await?;
        }
        let account = app.config.named_account(&request.account)?.name.clone();
        let is_preview = request.dry_run;
        let outcome = self.import_table(request).await;
        // An owner who is refused sees that at once, but nobody reads what an agent is told.
        let setback = collected(outcome.as_ref()).err();
        if !is_preview && (setback.is_none() || !self.caller.is_owner()) {
            app.store
                .end_collection(account, Collector::Agent, setback, app.now())
                .await?;
        }
        outcome
    }

    async fn import_table(&self, request: ImportRequest) -> Result<ImportOutcome> {
        let app = &self.app;
        let (add, dry_run) = (request.add, request.dry_run);
        let mut submission = self.submission(request).await?;
        let mut tasks_added = 0;
        if add || dry_run {
            let preview = app
                .store
                .preview_import(submission.clone(), app.config.clone());
            let (outcome, mut posts) = preview.await?;
            posts.retain(|_| add);
            tasks_added = posts.len();
            if dry_run {
                return Ok(ImportOutcome {
                    dry_run,
                    tasks_added,
                    ..outcome
                });
            }
            self.watch_posts(&mut submission.import, posts).await?;
        }
        let outcome = app
            .store
            .commit_import(submission, app.config.clone())
            .await?;
        Ok(ImportOutcome {
            tasks_added,
            ..outcome
        })
    }

    async fn submission(&self, request: ImportRequest) -> Result<Submission> {
        let config = self.config();
        let account = config.named_account(&request.account)?;
        if request.source.trim().is_empty() {
            return Err(Error::new(message!("import-no-source")));
        }
        let collected_at = (request.collected_at.as_deref())
            .map(|typed| moment(typed, config).map_err(|error| error.at("--collected-at")))
            .transpose()?;
        let lists = self.lists();
        let export = lists.counts(&request.file, request.content, collected_at);
        // A link's query may hold a secret.
        let path = request.file.split('?').next().unwrap_or_default();
        let file = path.rsplit(['/', '\\']).next();
        Ok(Submission {
            export: Arc::new(export.await?),
            account: account.clone(),
            import: Import {
                account: account.name.clone(),
                imported_at: self.now(),
                source: words::shortened(request.source.trim(), LONGEST_NAME),
                file: file.map(|name| words::shortened(name, LONGEST_NAME)),
                by: self.caller.name().into(),
                is_automatic: !self.caller.is_owner(),
                collected_at,
                ..Import::default()
            },
            scrutiny: if request.force {
                Scrutiny::Forced
            } else {
                Scrutiny::Full
            },
            is_owners: self.caller.is_owner(),
            public_only: self.public_only,
        })
    }

    /// Notes their tasks in `import`.
    async fn watch_posts(&self, import: &mut Import, posts: Vec<Addable>) -> Result<()> {
        let request = |Addable { post, .. }: &Addable| {
            Some(WatchRequest {
                account: Some(import.account.clone()),
                title: post.title.clone(),
                published_at: post.published_at,
                ..WatchRequest::from(post.target.as_ref()?)
            })
        };
        let requests = Vec::from_iter(posts.iter().filter_map(request));
        if requests.is_empty() {
            return Ok(());
        }
        for (task, post) in self.watch(requests).await?.into_iter().zip(posts) {
            if post.is_new {
                import.added.push(task.id);
            } else {
                import.filed.push(task.id);
            }
        }
        Ok(())
    }

    /// The account that an uploaded export is of: the one that watches its links, else the only one on its platform.
    pub async fn account_of_export(
        &self,
        file: &str,
        content: Vec<u8>,
    ) -> Result<Option<&Account>> {
        let app = self.allow(Action::Import).await?;
        let export = self.lists().counts(file, Some(content), None).await?;
        let linked = export.posts().filter(|post| post.target.is_some());
        let keys = Vec::from_iter(linked.take(LINKS_ASKED).map(|post| post.key.clone()));
        let mut watchers = Vec::new();
        for key in keys {
            let task = app.store.task_by_key(key).await?;
            watchers.extend(task.and_then(|task| task.account));
        }
        let watcher = majority(watchers.iter().map(|name| Some(name.as_str())));
        let (platform, accounts) = (export.platform(), app.config.accounts.iter());
        let mut there = accounts.filter(|account| Some(account.platform.as_str()) == platform);
        let only_one = there.next().filter(|_| there.next().is_none());
        Ok(watcher
            .and_then(|name| app.config.account(name))
            .or(only_one))
    }

    /// The `most` latest imports that stand, newest first.
    pub async fn imports(&self, account: Option<String>, most: u32) -> Result<Vec<Import>> {
        let app = self.allow(Action::Import).await?;
        let imports = app.store.imports(account.clone(), most).await?;
        // An account that has left the configuration may still have imports.
        if let Some(name) = account.filter(|_| imports.is_empty()) {
            app.config.named_account(&name)?;
        }
        Ok(imports)
    }

    /// Takes an import back, and cancels the tasks that it made.
    pub async fn undo_import(&self, id: &str) -> Result<Import> {
        let app = self.allow(Action::Administer).await?;
        let (id, config) = (parse_number(id)?, app.config.clone());
        app.store
            .undo_import(id, self.requester(), config, app.now())
            .await
    }
}
