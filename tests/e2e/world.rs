//! A folder, a configuration, and a loopback proxy that plays every site and forwards nothing.

use std::{
    collections::HashSet,
    path::PathBuf,
    process::{Command, Stdio},
    sync::{Arc, LazyLock, Mutex},
};

use regex::Regex;
use serde_json::Value;
use wiremock::{Mock, MockServer, Request, ResponseTemplate, matchers::any};

use crate::cluster::Cluster;

pub const START: &str = "2027-01-05T08:00:00Z";

type Answer = Box<dyn Fn(&Request) -> ResponseTemplate + Send>;

/// A server whose newest matching route answers. With none it refuses, which says nothing of any post.
pub struct Site {
    server: MockServer,
    routes: Arc<Mutex<Vec<(Regex, Answer)>>>,
    seen: Arc<Mutex<Vec<Request>>>,
}

impl Site {
    pub fn start() -> Self {
        let (routes, seen) = (
            Arc::<Mutex<Vec<(Regex, Answer)>>>::default(),
            Arc::<Mutex<Vec<Request>>>::default(),
        );
        let (table, log) = (routes.clone(), seen.clone());
        let answer = move |request: &Request| {
            log.lock().unwrap().push(request.clone());
            let routes = table.lock().unwrap();
            let route = routes
                .iter()
                .rfind(|(pattern, _)| pattern.is_match(request.url.as_str()));
            route
                .map_or(status(403), |(_, answer)| answer(request))
                .append_header("set-cookie", "guest=1")
        };
        let server = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap()
            .block_on(async {
                let server = MockServer::builder()
                    .disable_request_recording()
                    .start()
                    .await;
                Mock::given(any()).respond_with(answer).mount(&server).await;
                server
            });
        Self {
            server,
            routes,
            seen,
        }
    }

    pub fn url(&self) -> String {
        self.server.uri()
    }

    pub fn serve(&self, pattern: &str, response: ResponseTemplate) {
        self.answer(pattern, move |_| response.clone());
    }

    pub fn answer(
        &self,
        pattern: &str,
        answer: impl Fn(&Request) -> ResponseTemplate + Send + 'static,
    ) {
        self.routes
            .lock()
            .unwrap()
            .push((Regex::new(pattern).unwrap(), Box::new(answer)));
    }

    /// Gives these answers in turn, and the last one from then on.
    pub fn serve_in_turn(&self, pattern: &str, responses: Vec<ResponseTemplate>) {
        let left = Mutex::new(responses);
        self.answer(pattern, move |_| {
            let mut left = left.lock().unwrap();
            if left.len() > 1 {
                left.remove(0)
            } else {
                left[0].clone()
            }
        });
    }

    pub fn clear(&self) {
        self.routes.lock().unwrap().clear();
        self.seen.lock().unwrap().clear();
    }

    pub fn requests(&self, containing: &str) -> Vec<Request> {
        self.seen
            .lock()
            .unwrap()
            .iter()
            .filter(|request| request.url.as_str().contains(containing))
            .cloned()
            .collect()
    }
}

pub fn status(code: u16) -> ResponseTemplate {
    ResponseTemplate::new(code)
}

pub fn html(body: impl Into<String>) -> ResponseTemplate {
    html_with(200, body)
}

pub fn html_with(code: u16, body: impl Into<String>) -> ResponseTemplate {
    status(code).set_body_raw(body.into(), "text/html; charset=utf-8")
}

pub fn json(body: Value) -> ResponseTemplate {
    status(200).set_body_json(body)
}

pub fn redirect(to: &str) -> ResponseTemplate {
    status(302).insert_header("location", to)
}

/// One certificate that vouches for nothing. Reading the system's was over half of a check in these tests.
static ROOT: LazyLock<String> = LazyLock::new(|| {
    let mut root = rcgen::CertificateParams::default();
    (root.distinguished_name).push(rcgen::DnType::CommonName, "Issuer of nothing");
    let key = rcgen::KeyPair::generate().unwrap();
    root.self_signed(&key).unwrap().pem()
});

/// A platform's file as the mock needs it: with no pace, and with HTTP in the keys that hold an HTTPS address.
struct PlainPlatform {
    name: String,
    hosts: Vec<String>,
    file: String,
}

static PLAIN_PLATFORMS: LazyLock<Vec<PlainPlatform>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/platforms");
    let lines = |table: &toml::Table| -> String {
        let line = |(key, value)| format!("{key} = {value}\n");
        table.iter().map(line).collect()
    };
    let plain = |entry: std::fs::DirEntry| {
        let path = entry.path();
        let mut settings: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        let probe = settings.remove("probe").unwrap();
        let hosts = probe.get("hosts").cloned();
        settings.insert("requests_per_second".into(), 0.into());
        let mut file = lines(&settings);
        if let Some(toml::Value::Table(mut probe)) = with_plain_addresses(probe) {
            // What a test sees must not depend on whether a browser is installed.
            probe.insert("browser_helps".into(), false.into());
            file += &format!("[probe]\n{}", lines(&probe));
        }
        PlainPlatform {
            name: path.file_stem().unwrap().display().to_string(),
            hosts: hosts.map_or(Vec::new(), |hosts| hosts.try_into().unwrap()),
            file,
        }
    };
    let files = std::fs::read_dir(folder).unwrap();
    files.flatten().map(plain).collect()
});

fn with_plain_addresses(value: toml::Value) -> Option<toml::Value> {
    let toml::Value::Table(table) = value else {
        let text = value.to_string();
        let plain = || text.replace("https://", "http://").parse().unwrap();
        return text.contains("https://").then(plain);
    };
    let changed = |(key, value)| Some((key, with_plain_addresses(value)?));
    let changes: toml::Table = table.into_iter().filter_map(changed).collect();
    (!changes.is_empty()).then(|| changes.into())
}

pub struct World {
    pub web: Site,
    pub db: String,
    pub binary: PathBuf,
    _cluster: Option<Cluster>,
    folder: tempfile::TempDir,
    now: Mutex<jiff::Timestamp>,
}

/// A platform that is not played answers nothing, and a test that expects `unknown` would pass for that alone.
impl Drop for World {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        let requests = self.web.requests("");
        let asked = HashSet::<&str>::from_iter(requests.iter().flat_map(|one| one.url.host_str()));
        for PlainPlatform { name, hosts, .. } in &*PLAIN_PLATFORMS {
            let is_its = |asked: &&str| hosts.iter().any(|host| asked.ends_with(host));
            let is_played = self.path(&format!("platforms/{name}.toml")).exists();
            assert!(
                is_played || !asked.iter().any(is_its),
                "call play() for {name}"
            );
        }
    }
}

/// A process that does not outlive its test.
pub struct Daemon(pub std::process::Child);

impl Daemon {
    /// Asks it to end, as the system would, and waits until it has.
    #[cfg(unix)]
    #[track_caller]
    pub fn stop(mut self) {
        let mut kill = Command::new("kill");
        kill.arg(self.0.id().to_string()).status().unwrap();
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

/// Waits for something that must come. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut has_come: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !has_come() {
        assert!(start.elapsed().as_secs() < 180, "never happened: {what}");
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn lines(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|_| panic!("not one JSON value: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, 2, "{}{}", self.out, self.err);
        assert!(
            words.iter().all(|word| self.err.contains(word)),
            "{words:?} not in: {}",
            self.err
        );
    }
}

impl World {
    /// Its proxy plays CSDN and any site that has no platform's file.
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // CI runs the stories of the store a second time with this set.
        let cluster =
            std::env::var_os("PUBVERIFY_TEST_ON_POSTGRES").and_then(|_| Cluster::start("", &[]));
        let db = cluster.as_ref().map_or(
            folder.path().join("store.db").display().to_string(),
            Cluster::url,
        );
        let world = Self {
            web: Site::start(),
            db,
            binary: env!("CARGO_BIN_EXE_pubverify").into(),
            _cluster: cluster,
            folder,
            now: Mutex::new(START.parse().unwrap()),
        };
        std::fs::create_dir(world.path("platforms")).unwrap();
        world.play(&["web", "csdn"]);
        world.write("root.pem", &*ROOT);
        world.configure("");
        world
    }

    /// The mock speaks no TLS, so these platforms' files are overridden with plain, unpaced roads.
    /// Each command reads every overridden file, and for all platforms that would be a third of its work.
    pub fn play(&self, platforms: &[&str]) {
        for name in platforms {
            let plain = PLAIN_PLATFORMS.iter().find(|plain| plain.name == *name);
            self.write(&format!("platforms/{name}.toml"), &plain.unwrap().file);
        }
    }

    pub fn playing(platforms: &[&str]) -> Self {
        let world = Self::new();
        world.play(platforms);
        world
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn configure(&self, toml: &str) {
        self.write(
            "config.toml",
            format!("timezone = \"Asia/Shanghai\"\n{toml}"),
        );
    }

    /// Moves the pinned clock on.
    pub fn pass(&self, span: &str) {
        *self.now.lock().unwrap() += span.parse::<jiff::SignedDuration>().unwrap();
    }

    /// How far the pinned clock has been moved.
    pub fn elapsed(&self) -> jiff::SignedDuration {
        self.now
            .lock()
            .unwrap()
            .duration_since(START.parse().unwrap())
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.binary);
        command
            .args(args)
            .current_dir(self.folder.path())
            .stdin(Stdio::null())
            .env_clear();
        command.envs(
            ["PATH", "SYSTEMROOT"]
                .into_iter()
                .filter_map(|name| Some((name, std::env::var_os(name)?))),
        );
        command
            .env("HOME", self.folder.path())
            .env("SSL_CERT_FILE", self.path("root.pem"))
            .env("http_proxy", self.web.url())
            .env("HTTPS_PROXY", self.web.url());
        command
            .env("PUBVERIFY_CONFIG", self.path("config.toml"))
            .env("PUBVERIFY_DB", &self.db);
        command.env("PUBVERIFY_NOW", self.now.lock().unwrap().to_string());
        command
    }

    pub fn start(&self, args: &[&str]) -> Daemon {
        Daemon(
            self.command(args)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        finish(&mut self.command(args))
    }

    /// The one JSON object of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> Value {
        let ran = self.run(&[&["--json"], args].concat());
        assert_eq!(ran.code, 0, "{args:?}: {}{}", ran.out, ran.err);
        ran.json()
    }

    /// The verdict, once its exit code is known to agree with it and no cookie was sent.
    #[track_caller]
    pub fn check(&self, url: &str, options: &[&str]) -> Value {
        let ran = self.run(&[&["check", "--json", url], options].concat());
        let verdict = ran.json();
        let codes = ["verified", "failed", "", "pending", "unknown"];
        assert_eq!(verdict["status"], codes[ran.code as usize]);
        assert!(
            self.web
                .requests("")
                .iter()
                .all(|request| !request.headers.contains_key("cookie"))
        );
        verdict
    }

    /// Serves each response in turn at `route`, and compares the state that `url` then has.
    #[track_caller]
    pub fn assert_states(
        &self,
        url: &str,
        route: &str,
        options: &[&str],
        cases: Vec<(&str, ResponseTemplate)>,
    ) {
        for (number, (state, response)) in cases.into_iter().enumerate() {
            self.web.serve(route, response);
            let verdict = self.check(url, options);
            assert_eq!(verdict["state"], state, "case {number}: {verdict:#}");
        }
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// The values of a verdict's or a task's counts, in their order.
pub fn counts(of: &Value) -> Value {
    of["counts"]
        .as_object()
        .unwrap()
        .values()
        .map(|count| count["value"].clone())
        .collect()
}

#[track_caller]
pub fn assert_says(text: &Value, words: &str) {
    assert!(text.to_string().contains(words), "{words:?} not in {text}");
}
