//! Which platform and which post a URL names.

use std::sync::Arc;

use indexmap::IndexMap;
use pubverify_messages::{Message, message};
use url::{Position, Url};

use crate::{
    LazyProbe, Listing, Probe, WEB,
    fragment::{self, Fragment},
    spec::{
        Ids, LinkForm, Redirect, is_among,
        source::Pattern,
        template::{self, Vars},
    },
    web::site,
    weibo,
};

/// Every platform's probe, by name.
#[derive(Debug)]
pub struct Catalogue {
    pub(crate) probes: IndexMap<String, Arc<LazyProbe>>,
    pub(crate) web: Arc<LazyProbe>,
}

/// A link that cannot show what the public sees, and what to give instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotAPost(pub Message);

/// A post's address, as its platform understands it.
#[derive(Clone, Debug)]
pub struct Target {
    /// The platform's name.
    pub platform: String,
    /// The public address, without tracking parameters.
    pub url: Url,
    /// The post's id, if known yet.
    pub id: Option<String>,
    pub(crate) probe: Arc<Probe>,
    pub(crate) kind: Option<String>,
    pub(crate) roads: Vec<String>,
    pub(crate) warning: Option<Message>,
    pub(crate) vars: Vars,
}

impl Target {
    /// The same for every spelling of one post's address.
    pub fn key(&self) -> String {
        let Some(id) = &self.id else {
            let place = self.url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/');
            return format!("url:{place}{}", &self.url[Position::AfterPath..]);
        };
        let post = match &self.kind {
            Some(kind) => format!("{}:{kind}:{id}", self.platform),
            None => format!("{}:{id}", self.platform),
        };
        match fragment::reply(&self.url) {
            Some(reply) => format!("{post}#{reply}"),
            None => post,
        }
    }

    /// The listing that this post must be in, if any.
    pub fn listing(&self) -> Option<Listing> {
        // Listings hold posts by their ids: a long-form article has another, and a reply has none.
        let is_listed = self.kind.is_none() && fragment::reply(&self.url).is_none();
        self.probe.listing().filter(|_| is_listed)
    }

    /// The target once for each road that can show the post, with that road alone after any look-ups.
    pub fn each_road(&self) -> Vec<(String, Self)> {
        let is_look_up = |name: &String| {
            let road = self.probe.road.get(name);
            road.is_some_and(|road| !road.finds.is_empty())
        };
        let (look_ups, roads): (Vec<_>, Vec<_>) = self.roads.iter().cloned().partition(is_look_up);
        let alone = |name: String| {
            let mut target = self.clone();
            target.roads = look_ups.iter().chain([&name]).cloned().collect();
            (name, target)
        };
        roads.into_iter().map(alone).collect()
    }

    /// The id of the post of this platform and kind that `url` names.
    pub(crate) fn id_at(&self, url: &Url) -> Option<String> {
        if !serves(&self.probe.hosts, url) {
            return None;
        }
        let mut forms = self.probe.link.values();
        let named = forms.find_map(|form| target(&self.platform, &self.probe, form, url))?;
        named.id.filter(|_| named.kind == self.kind)
    }

    /// What is wrong with this form of link, though it can be checked.
    pub fn warning(&self) -> Option<&Message> {
        self.warning.as_ref()
    }
}

fn serves(hosts: &[String], url: &Url) -> bool {
    let host = &url[Position::BeforeHost..Position::AfterPort];
    hosts.iter().any(|known| {
        known
            .strip_prefix('*')
            .map_or(known == host, |domain| host.ends_with(domain))
    })
}

impl Probe {
    /// Why `url` is no post's address, if one of the file's refusals matches it.
    pub(crate) fn refusal(&self, url: &Url) -> Option<NotAPost> {
        let address = &url[Position::BeforeHost..];
        let refusal = self.refuse.values().find(|refusal| {
            let pattern = refusal.pattern.as_ref();
            pattern.is_some_and(|pattern| pattern.is_match(address))
        })?;
        let (what, cure) = (refusal.says.message(), self.cure());
        Some(NotAPost(message!("probes-link-refused", what, cure)))
    }

    fn cure(&self) -> Message {
        match self.example.message() {
            example if example.is_empty() => message!("probes-give-public-link"),
            example => message!("probes-give-link-like", example),
        }
    }
}

impl Catalogue {
    /// `None` unless the probe for any other site is among them.
    pub fn of(probes: IndexMap<String, Arc<LazyProbe>>) -> Option<Self> {
        Some(Self {
            web: probes.get(WEB)?.clone(),
            probes,
        })
    }

    #[cfg(test)]
    pub(crate) fn new(probes: IndexMap<String, Arc<Probe>>) -> Option<Self> {
        let lazy = |(name, probe): (_, Arc<Probe>)| (name, Arc::new(probe.into()));
        Self::of(probes.into_iter().map(lazy).collect())
    }

    /// The name and probe of the platform that serves `url`.
    pub fn serving(&self, url: &Url) -> (&str, &Arc<Probe>) {
        // Last first, so that a user's platform can take over a host.
        let found = self
            .probes
            .iter()
            .rev()
            .find(|(_, probe)| serves(&probe.hosts, url));
        found.map_or((WEB, &self.web), |(name, probe)| (name, probe))
    }

    /// Like [`Self::serving`], but for any host of a platform's domain, which all share its cookies.
    /// A platform that names no login cookies owns none, so that its logins are told as any site's are.
    pub fn owning(&self, url: &Url) -> (&str, &Arc<Probe>) {
        let wanted = site(url.host_str().unwrap_or(""));
        let found = self
            .probes
            .iter()
            .filter(|(_, probe)| !probe.login_cookies.is_empty())
            .find(|(_, probe)| probe.hosts.iter().any(|host| site(host) == wanted));
        found.map_or((WEB, &self.web), |(name, probe)| (name, probe))
    }

    /// Every platform's outbound redirects, since authors copy links from one to another.
    pub(crate) fn redirects(&self) -> impl Iterator<Item = &Redirect> {
        self.probes
            .values()
            .flat_map(|probe| probe.redirect.values())
    }

    /// `url` without the parameters that are known to be tracking, and without a fragment that only scrolls.
    /// A parameter that names a reply becomes its fragment.
    pub fn clean(&self, url: &Url) -> Url {
        let own = &self.serving(url).1.tracking;
        let is_tracking = |name: &str| is_among(name, own) || is_among(name, &self.web.tracking);
        // Split by hand, so that the parameters that stay keep their exact spelling.
        let pairs = url.query().unwrap_or("").split('&');
        let kept: Vec<&str> = pairs
            .filter(|pair| !pair.is_empty() && !is_tracking(pair.split('=').next().unwrap_or("")))
            .collect();
        let mut clean = url.clone();
        clean.set_query((!kept.is_empty()).then(|| kept.join("&")).as_deref());
        if Fragment::of(url).is_none() {
            clean.set_fragment(fragment::reply_parameter(url));
        }
        clean
    }

    /// Like [`Self::identify`] for a link that was accepted once. If a platform's file no longer
    /// knows it, it gets no road, so that its looks say so instead of judging it as any other site.
    pub fn identify_stored(&self, url: &Url, platform: &str) -> Target {
        let known = self
            .identify(url)
            .ok()
            .filter(|target| target.platform == platform || platform == WEB);
        // It was added before its site had a file.
        let as_it_was = || self.as_any_site(url).filter(|_| platform == WEB);
        known.or_else(as_it_was).unwrap_or_else(|| Target {
            platform: platform.to_owned(),
            url: url.clone(),
            id: None,
            probe: Arc::<Probe>::clone(&self.web),
            kind: None,
            roads: Vec::new(),
            warning: None,
            vars: Vars::new(),
        })
    }

    /// The platforms that `url` may be on: on a host that none names, those that anyone can host come first.
    pub(crate) fn candidates(&self, url: &Url) -> impl Iterator<Item = (&str, &Arc<Probe>)> {
        let (platform, probe) = self.serving(url);
        self.probes
            .iter()
            .filter(move |(_, other)| other.any_host && platform == WEB)
            .map(|(name, other)| (name.as_str(), &***other))
            .chain([(platform, probe)])
    }

    /// `url` as a page of any other site, whatever it looks like.
    pub fn as_any_site(&self, url: &Url) -> Option<Target> {
        self.web
            .link
            .values()
            .find_map(|form| target(WEB, &self.web, form, url))
    }

    /// The post that `url` names.
    pub fn identify(&self, url: &Url) -> Result<Target, NotAPost> {
        let (_, probe) = self.serving(url);
        let url = self.clean(url);
        if let Some(refusal) = probe.refusal(&url) {
            return Err(refusal);
        }
        let found = self.candidates(&url).find_map(|(name, probe)| {
            probe.link.values().find_map(|form| {
                let target = target(name, probe, form, &url)?;
                if form.as_any_site {
                    return self.as_any_site(&target.url);
                }
                Some(target)
            })
        });
        let target = found
            .or_else(|| self.as_any_site(&url).filter(|_| probe.else_any_site))
            .ok_or_else(|| NotAPost(message!("probes-not-a-post", cure = probe.cure())))?;
        // A link that is left to the probe for any site meets that probe's refusals too.
        if target.platform == WEB
            && let Some(refusal) = self.web.refusal(&url)
        {
            return Err(refusal);
        }
        Ok(target)
    }
}

/// The named groups of `pattern` in `url`, with `url` itself.
pub(crate) fn captured(pattern: Option<&Pattern>, url: &Url) -> Option<Vars> {
    let mut vars = Vars::from([
        ("url".to_owned(), url.to_string()),
        ("origin".to_owned(), url.origin().ascii_serialization()),
    ]);
    if let Some(pattern) = pattern {
        let pattern = pattern.regex()?;
        let groups = pattern.captures(&url[Position::BeforeHost..Position::AfterQuery])?;
        let named = pattern.capture_names().flatten();
        vars.extend(
            named
                .filter_map(|name| Some((name.to_owned(), groups.name(name)?.as_str().to_owned()))),
        );
    }
    Some(vars)
}

/// Each name of `wanted`, with the value of the first of its parameters in `url`.
pub(crate) fn parameters(wanted: &IndexMap<String, Vec<String>>, url: &Url) -> Option<Vars> {
    let mut vars = Vars::new();
    for (name, parameters) in wanted {
        let (_, value) = url.query_pairs().find(|(key, value)| {
            !value.is_empty() && parameters.iter().any(|known| known == key)
        })?;
        // Ids in Base64 hold `+`, which a query reads as a space.
        vars.insert(name.clone(), value.replace(' ', "+"));
    }
    Some(vars)
}

fn target(platform: &str, probe: &Arc<Probe>, form: &LinkForm, url: &Url) -> Option<Target> {
    let mut vars = captured(form.pattern.as_ref(), url)?;
    vars.extend(parameters(&form.query, url)?);
    let written = form.id.as_ref().map_or_else(
        || vars.get("id").cloned(),
        |id| template::fill(id, |name| vars.get(name).cloned()),
    );
    let id = match written {
        Some(written) => Some(probe.ids.normal(&written)?),
        None => None,
    };
    if let Some(id) = &id {
        vars.insert("id".into(), id.clone());
        vars.extend(
            (probe.ids == Ids::Weibo)
                .then(|| weibo::bid(id))
                .flatten()
                .map(|bid| ("bid".to_owned(), bid)),
        );
    }
    let mut public = url.clone();
    if let Some(template) = &form.url {
        public = template::fill_url(template, &vars)?;
        if public.query().is_none() {
            public.set_query(url.query());
        }
        public.set_fragment(fragment::reply(url));
        vars.insert("url".into(), public.to_string());
    }
    Some(Target {
        platform: platform.to_owned(),
        url: public,
        id,
        probe: probe.clone(),
        kind: form
            .kind
            .as_ref()
            .and_then(|kind| template::fill(kind, |name| vars.get(name).cloned())),
        roads: if form.roads.is_empty() {
            &probe.roads
        } else {
            &form.roads
        }
        .clone(),
        warning: form.warning.clone().map(Into::into),
        vars,
    })
}

impl Ids {
    /// The one spelling in which ids are compared.
    pub(crate) fn normal(self, id: &str) -> Option<String> {
        match self {
            Self::AsWritten => Some(id.to_owned()),
            Self::Weibo => weibo::mid(id),
        }
    }
}
