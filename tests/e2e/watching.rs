//! A world with a webhook channel, for tests that follow tasks over time.

use serde_json::Value;

use crate::{
    pages::BLOG,
    world::{Site, World, status},
};

pub struct Watch {
    pub world: World,
    pub hook: Site,
}

impl std::ops::Deref for Watch {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl Watch {
    pub fn new() -> Self {
        Self::with("")
    }

    pub fn with(toml: &str) -> Self {
        let watch = Self {
            world: World::new(),
            hook: Site::start(),
        };
        watch.hook.serve("", status(204));
        watch.configure(&format!(
            "{toml}\n[[channel]]\nname = 'team'\nkind = 'webhook'\nurl = '{}/hook'",
            watch.hook.url()
        ));
        watch
    }

    /// The new task's id.
    #[track_caller]
    pub fn add(&self, url: &str, options: &[&str]) -> String {
        self.ok(&[&["add", url], options].concat())["id"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Imports these counts for the account `main`, from the source 创作中心.
    #[track_caller]
    pub fn import_for_main(&self, csv: &str) {
        self.write("counts.csv", csv);
        let options = ["--account", "main", "--source", "创作中心"];
        self.ok(&[&["counts", "import", "counts.csv"], &options[..]].concat());
    }

    /// Moves the clock on and does all that is due.
    #[track_caller]
    pub fn tick(&self, span: &str) {
        self.pass(span);
        self.ok(&["run", "--once"]);
    }

    #[track_caller]
    pub fn ticks(&self, count: usize, span: &str) {
        (0..count).for_each(|_| self.tick(span));
    }

    #[track_caller]
    pub fn task(&self, id: &str) -> Value {
        self.run(&["show", "--json", id]).json()
    }

    /// Its status and its state.
    #[track_caller]
    pub fn standing(&self, id: &str) -> String {
        let task = self.task(id);
        format!(
            "{} {}",
            task["status"].as_str().unwrap(),
            task["state"].as_str().unwrap_or("-")
        )
    }

    pub fn events(&self) -> Vec<Value> {
        self.hook
            .requests("")
            .iter()
            .map(|request| request.body_json().unwrap())
            .collect()
    }

    /// The types of the events that the channel got, but for acknowledgements of adds and articles' summaries.
    pub fn told(&self) -> Vec<String> {
        let types = self
            .events()
            .into_iter()
            .map(|event| event["type"].as_str().unwrap().to_owned());
        types
            .filter(|name| name != "post.added" && name != "article.settled")
            .collect()
    }
}

#[test]
fn imported_counts_show_with_their_source_apart_from_the_page_s() {
    let watch = Watch::with("[[account]]\nname = 'main'\nplatform = 'web'");
    let id = watch.add(BLOG, &["--account", "main"]);
    watch.import_for_main(&format!("url,reads\n{BLOG},6000\n"));

    let task = watch.task(&id);
    assert_eq!(task["counts"]["reads"], Value::Null);
    assert_eq!(task["imported"]["counts"]["reads"]["value"], 6000);
    assert_eq!(task["imported"]["source"], "创作中心");
    assert_eq!(watch.ok(&["list"])["imported"], task["imported"]);

    let mut outputs = vec![watch.run(&["show", &id]).out];
    for file in ["all.csv", "all.jsonl"] {
        watch.run(&["export", file]);
        outputs.push(watch.read(file));
    }
    for output in outputs {
        assert!(output.contains("6000"), "{output}");
        assert!(output.contains("创作中心"), "{output}");
    }
}
