//! Zhihu's API for owners, against a mock that is written from its documentation.
//!
//! The API's address cannot be changed, so the mock is a proxy that ends the TLS itself.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivateKeyDer};
use serde_json::{Value, json};
use url::Url;

use super::imports;
use crate::{
    serving::tls_provider,
    watching::Watch,
    world::{Ran, finish},
};

const SECRET: &str = "zh-access-s3cret";
const HOST: &str = "developer.zhihu.com";
/// 5 January 2027, 15:00 in Beijing. Post 1 appeared then, and each next one a day earlier.
const NEWEST: i64 = 1_799_132_400;
const POSTS: i64 = 61;

#[derive(Default)]
struct Api {
    quota: i64,
    /// Calls that other tools have made, and that `quota` does not show yet.
    used_unseen: i64,
    reads: i64,
    /// What every call for statistics answers.
    error: Option<i64>,
    taken_down: Option<i64>,
    asked: Vec<Url>,
    /// The hosts that the secret was sent to.
    told: Vec<String>,
}

impl Api {
    fn answer(&mut self, url: Url, head: &str) -> Result<Value, i64> {
        self.asked.push(url.clone());
        let has = |header: &str| head.to_lowercase().contains(header);
        if !has(&format!("authorization: bearer {SECRET}")) || !has("x-request-timestamp: 1799") {
            return Err(20001);
        }
        let query: HashMap<_, _> = url.query_pairs().into_owned().collect();
        match url.path().rsplit('/').next().unwrap() {
            "quota" => Ok(json!([{"APIID": "creator", "RemainingQuota": self.quota}])),
            "contents" => Ok(self.contents(query["Offset"].parse().unwrap())),
            _ if self.error.is_some() => Err(self.error.unwrap()),
            _ if self.quota <= self.used_unseen => {
                self.quota = 0;
                Err(30001)
            }
            call => {
                self.quota -= 1;
                self.statistics(call, &query)
            }
        }
    }

    fn contents(&self, offset: i64) -> Value {
        let item = |number: i64| {
            json!({
                "ContentType": "article", "Url": format!("https://zhuanlan.zhihu.com/p/{number}"),
                "CreatedAt": NEWEST - (number - 1) * 86_400, "Title": format!("第{number}篇"),
                "LikeCount": 7, "CommentCount": 1, "FavoriteCount": 2, "Summary": "",
            })
        };
        let end = POSTS.min(offset + 50);
        let numbers = (offset + 1..=end).filter(|&number| Some(number) != self.taken_down);
        let paging = json!({"IsEnd": end == POSTS, "NextOffset": end.to_string(), "Totals": POSTS});
        json!({"Items": Vec::from_iter(numbers.map(item)), "Paging": paging})
    }

    fn statistics(&self, call: &str, query: &HashMap<String, String>) -> Result<Value, i64> {
        if call == "creator_account_stats" {
            return Ok(json!({"Followers": {"Total": 1474, "Yesterday": 15}}));
        }
        assert!(query["StartDate"] <= query["EndDate"]);
        let token = query["ContentUrl"].rsplit('/').next().unwrap();
        let item = |metrics: Value| json!({"ContentToken": token, "Metrics": metrics});
        let items = match token {
            "2" => json!([item(json!({"UpvoteCount": 3}))]),
            "3" => json!([]),
            "4" => return Err(10001),
            "5" => json!([item(json!({"ViewCount": 1})), item(json!({"ViewCount": 2}))]),
            _ => json!([item(json!({"ViewCount": self.reads}))]),
        };
        Ok(json!({"Items": items}))
    }
}

fn read_head(stream: impl Read) -> String {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n")
}

fn serve(mut stream: TcpStream, tls: Arc<ServerConfig>, api: &Mutex<Api>) -> std::io::Result<()> {
    let tunnel = read_head(&stream);
    let host = tunnel.split([' ', ':']).nth(1).unwrap_or_default();
    stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
    let mut stream = StreamOwned::new(ServerConnection::new(tls).unwrap(), stream);
    let head = read_head(&mut stream);
    let mut api = api.lock().unwrap();
    api.told
        .extend(head.contains(SECRET).then(|| host.to_owned()));
    let (status, body) = match head.split(' ').nth(1).filter(|_| host == HOST) {
        None => (403, json!(null)),
        Some(path) => match api.answer(format!("https://{HOST}{path}").parse().unwrap(), &head) {
            Ok(data) => (200, json!({"Code": 0, "Message": "success", "Data": data})),
            Err(302) => (302, json!(null)),
            Err(code) => (200, json!({"Code": code, "Message": head, "Data": null})),
        },
    };
    let (body, elsewhere) = (body.to_string(), "location: https://www.zhihu.com/");
    let length = body.len();
    write!(
        stream,
        "HTTP/1.1 {status} X\r\n{elsewhere}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
    )
}

struct Owner {
    watch: Watch,
    api: Arc<Mutex<Api>>,
    proxy: String,
}

impl Owner {
    fn with(settings: &str) -> Self {
        let account =
            "[[account]]\nname = 'main'\nplatform = 'zhihu'\napi_secret_env = 'ZHIHU_SECRET'";
        let watch = Watch::with(&format!("{account}\n{settings}"));
        watch.play(&["zhihu"]);
        let mut root = CertificateParams::default();
        root.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        root.distinguished_name
            .push(DnType::CommonName, "Test authority");
        let root = CertifiedIssuer::self_signed(root, KeyPair::generate().unwrap()).unwrap();
        watch.write("authority.pem", root.pem());
        let key = KeyPair::generate().unwrap();
        let names = CertificateParams::new(["*.zhihu.com".to_owned()]).unwrap();
        let chain = vec![names.signed_by(&key, &root).unwrap().der().clone()];
        let tls = ServerConfig::builder_with_provider(tls_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()));

        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = format!("http://{}", listener.local_addr().unwrap());
        let api = Arc::new(Mutex::new(Api {
            quota: 10,
            reads: 310,
            ..Api::default()
        }));
        let (tls, served) = (Arc::new(tls.unwrap()), api.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                _ = serve(stream, tls.clone(), &served);
            }
        });
        Self { watch, api, proxy }
    }

    fn api(&self) -> std::sync::MutexGuard<'_, Api> {
        self.api.lock().unwrap()
    }

    /// Runs a command, and fails if the secret shows anywhere but in requests to the API.
    fn run_with(&self, secret: &str, args: &[&str]) -> Ran {
        let mut command = self.watch.command(&[args, &["--verbose"]].concat());
        command.env("SSL_CERT_FILE", self.watch.path("authority.pem"));
        let ran = finish(
            command
                .env("HTTPS_PROXY", &self.proxy)
                .env("ZHIHU_SECRET", secret),
        );
        let stored = std::fs::read(self.watch.path("store.db")).unwrap_or_default();
        let requests = format!("{:?}{:?}", self.watch.web.requests(""), self.watch.events());
        for text in [
            &ran.out,
            &ran.err,
            &requests,
            &*String::from_utf8_lossy(&stored),
        ] {
            assert!(!text.contains(secret));
        }
        assert!(self.api().told.iter().all(|host| host == HOST));
        ran
    }

    fn tick(&self, span: &str) {
        self.watch.pass(span);
        let ran = self.run_with(SECRET, &["run", "--once"]);
        assert_eq!(ran.code, 0, "{}", ran.err);
    }

    fn calls(&self, name: &str) -> usize {
        let api = self.api();
        api.asked
            .iter()
            .filter(|url| url.path().ends_with(name))
            .count()
    }

    fn watch_posts(&self, count: u8) {
        for number in 1..=count {
            let link = format!("http://zhuanlan.zhihu.com/p/{number}");
            self.watch.add(&link, &["--account", "main"]);
        }
    }

    fn reads(&self, task: u8) -> Option<u64> {
        self.watch.task(&task.to_string())["imported"]["counts"]["reads"]["value"].as_u64()
    }
}

#[test]
fn the_day_s_quota_goes_to_followers_and_the_newest_posts_and_a_missing_count_is_unknown() {
    let owner = Owner::with("");
    owner.watch_posts(10);
    owner.tick("1m");
    owner.tick("2h");
    assert_eq!((owner.calls("_stats"), owner.calls("contents")), (10, 2));
    let reads = Vec::from_iter((1..=10).map(|task| owner.reads(task).unwrap_or(0)));
    assert_eq!(reads, [310, 0, 0, 0, 0, 310, 310, 310, 310, 0]);
    assert_eq!(owner.reads(2), None);
    assert_eq!(imports(&owner.watch)[0]["rows"], POSTS + 1);
    assert_eq!(
        owner.watch.ok(&["report"])["accounts"]["main"]["followers"]["current"],
        1474
    );
    let task = owner.watch.task("10");
    assert!(task["owner_listed_at"].is_string() && task["status"] != "verified");
}

#[test]
fn a_quota_that_ends_in_mid_list_is_no_failure() {
    let owner = Owner::with("");
    owner.api().used_unseen = 8;
    owner.watch_posts(1);
    owner.tick("1m");
    owner.tick("2h");
    assert_eq!((owner.calls("_stats"), owner.reads(1)), (3, Some(310)));
    assert!(
        !owner
            .run_with(SECRET, &["doctor"])
            .out
            .contains("not been collected")
    );
}

#[test]
fn a_total_that_falls_earns_nothing_and_a_post_that_leaves_the_list_is_told() {
    let owner = Owner::with("");
    owner.watch_posts(3);
    owner.tick("7h");
    *owner.api() = Api {
        quota: 10,
        reads: 40,
        taken_down: Some(2),
        ..Api::default()
    };
    owner.tick("24h");
    let report = owner
        .watch
        .ok(&["report", "--from", "2027-01-06", "--to", "2027-01-06"]);
    assert_eq!(report["accounts"]["main"]["period"]["reads"], Value::Null);
    let told = owner.watch.told();
    assert_eq!(
        told.iter().filter(|name| *name == "post.unlisted").count(),
        1
    );
}

#[test]
fn an_error_inside_http_200_is_tried_again_only_if_it_may_pass() {
    for (code, tries, words) in [
        (90001, 2, "error 90001"),
        (30003, 1, "risk control"),
        (302, 2, "HTTP 302"),
    ] {
        let owner = Owner::with("");
        owner.api().error = Some(code);
        owner.tick("1m");
        owner.tick("1h");
        assert_eq!(owner.calls("_stats"), tries, "{code}");
        assert!(owner.run_with(SECRET, &["doctor"]).out.contains(words));
    }
}

#[test]
fn a_refused_secret_is_said_once_with_the_clock_and_never_shown() {
    let owner = Owner::with("");
    for _ in 0..3 {
        owner.watch.pass("24h");
        owner.run_with("a-wrong-s3cret", &["run", "--once"]);
    }
    assert_eq!(owner.watch.told(), ["collector.down"]);
    assert!(
        owner.watch.events()[0]["text"]
            .to_string()
            .contains("clock")
    );
    assert_eq!(owner.api().asked.len(), 3);

    owner.watch.configure(&format!(
        "[[account]]\nname = 'a'\nplatform = 'zhihu'\napi_secret_env = '{SECRET}'"
    ));
    owner
        .run_with(SECRET, &["list"])
        .assert_refused(&["environment variable"]);
}

#[test]
fn another_account_s_secret_stores_nothing() {
    let owner = Owner::with("[[account]]\nname = 'other'\nplatform = 'zhihu'");
    let list = (1..=POSTS).map(|number| format!("http://zhuanlan.zhihu.com/p/{number}\n"));
    owner.watch.write("list.txt", String::from_iter(list));
    owner
        .watch
        .run(&["add", "--from", "list.txt", "--account", "other"]);
    owner.tick("1m");
    assert_eq!(imports(&owner.watch).len(), 0);
    assert!(
        owner
            .run_with(SECRET, &["doctor"])
            .out
            .contains("the account other")
    );
}

#[test]
fn its_list_is_followed_and_verifies_nothing() {
    let owner = Owner::with("follow = true");
    owner.api().taken_down = Some(1);
    owner.tick("1m");
    owner.api().taken_down = None;
    owner.tick("2h");
    let tasks = owner.watch.run(&["list", "--json"]).lines();
    let newest = tasks.iter().find(|task| task["post_id"] == "1");
    assert_eq!(
        newest.expect("the newest post is watched")["account"],
        "main"
    );
    assert!(tasks.iter().all(|task| task["status"] != "verified"));
}

#[test]
fn a_post_that_is_added_by_its_title_is_found_on_its_list() {
    let owner = Owner::with("");
    let title = ["--title", "第1篇", "--published-at", "2027-01-05 15:00"];
    owner
        .watch
        .ok(&[&["add", "--account", "main"], &title[..]].concat());
    owner.tick("10m");
    assert_eq!(owner.watch.task("1")["post_id"], "1");
}

#[test]
fn risk_control_stops_the_hourly_readings_of_the_list_too() {
    let owner = Owner::with("follow = true");
    owner.api().error = Some(30003);
    owner.tick("1m");
    let asked = owner.api().asked.len();
    owner.tick("2h");
    assert_eq!(owner.api().asked.len(), asked);

    owner.api().error = None;
    owner.tick("24h");
    let listed = owner.calls("contents");
    owner.tick("1h 5m");
    assert!(owner.calls("contents") > listed);
}
