## How a table was read

import-as-readers = { $column } counts people, each once, and stands for reads, of which there are more
import-as-posting-day = { $column } read as the day of posting; if it is the day of the count, head it 统计日期
import-not-published = { $count ->
    [one] 1 row was left out: its post is
   *[other] { $count } rows were left out: their posts are
} in review or not public
import-time-left-out = times of publication that cannot be read are left out, such as { $cause }
import-row-unread = row { $row }: { $cause }
import-of-readers = reads are readers

## What an import did

import-preview = Nothing is stored yet. It would import { $imported } { $imported ->
    [one] reading
   *[other] readings
}; { $unchanged } already stored, { $unplaced } not placed, { $added } to be watched.
import-unwatched = { $unwatched ->
    [one] 1 post in it is not watched. Its counts are
   *[other] { $unwatched } posts in it are not watched. Their counts are
} kept for the account's figures.
import-unlisted = { $unlisted ->
    [one] 1 watched post has
   *[other] { $unlisted } watched posts have
} left the back end's list.
import-corrects = It takes the place of the earlier import of this file.
import-also-elsewhere = the same counts are in the account { $other }, as import { $id }; if that was a mistake, undo it
import-how-to-undo = To take it back: pubverify counts undo { $id }
import-undone = Import { $id } is undone: { $rows } { $rows ->
    [one] reading has
   *[other] readings have
} left the account { $account }.
import-undone-tasks = The tasks that it made are cancelled: { $count }.
import-not-found = there is no import { $id }, or it was undone
import-see-list = see `pubverify counts list`
import-column = { $name ->
    [id] ID
    [account] ACCOUNT
    [source] SOURCE
    [at] COUNTED
    [rows] ROWS
   *[file] FILE
}

## An export that does not fit

import-misfit = this does not look like an export of the account { $account }, so nothing was imported: { $reason }
import-misfit-force = if it is right as it is, the owner can import it with --force
import-misfit-account = its links are those of the account { $other }
import-misfit-layout = it is laid out as { $platform } exports it, and the account is on { $own }
import-misfit-links = its links are on { $platform }, and the account is on { $own }
import-misfit-reads = it gives { $exported } reads for posts whose pages showed { $shown }
import-misfit-reads-fall = it gives { $now } reads for posts that had { $earlier } in an earlier import. An older export needs the time at which it was made, and a wrong earlier import can be undone
import-misfit-followers = it gives { $exported } followers, and the account's pages showed { $shown }
import-misfit-followers-fall = it gives { $exported } followers, and an earlier import gave { $earlier }

## The owner's list

import-post-unlisted = It has left the back end's list, which still has older and newer posts. See whether it was taken down
import-history-relisted = the back end lists it again
import-history-withdrawn = the import that did not list it was undone
import-history-taken-back = taken out of its account, as import { $id } was undone
import-reminder = { $account }: nothing has been imported since { $date }. Export this week's counts from its back end, and import them
import-reminder-never = { $account }: only its back end shows its reads. Export them from there, and import them

## Collectors

collect-down = The counts of { $account } have not been collected for { $span } (`{ $key }`): { $cause }
collect-recovered = The counts of { $account } are being collected again
collect-no-program = `collect` names no program; write it like ["opencli", "toutiao", "articles", "-f", "json"]
collect-cannot-run = it could not be run ({ $cause }); give its whole path
collect-too-slow = it was stopped after { $limit }; if it needs longer, set `collect_timeout`
collect-too-much = it printed over { $most } MiB and was stopped
collect-failed = it failed ({ $status })
collect-api-only-zhihu = `api_secret_env` is only for an account on zhihu; take it out, or use `collect`
collect-secret-not-a-name = `api_secret_env` takes the name of an environment variable, like ZHIHU_SECRET, and not the secret itself
collect-secret-unset = the environment variable { $name } is not set; put Zhihu's Access Secret in it, where the runner starts
zhihu-api = Zhihu's API
zhihu-api-unauthorised = Zhihu's API refused the secret; make a new one at developer.zhihu.com/profile, and check that this machine's clock is right
zhihu-api-risk-control = Zhihu's risk control refused the request
zhihu-api-limited = Zhihu's API says that it is being asked too often
zhihu-api-quota-spent = the day's quota of Zhihu's API is spent
zhihu-api-code = Zhihu's API answered with the error { $code }
zhihu-api-status = Zhihu's API answered HTTP { $status }
zhihu-api-no-posts = Zhihu's API lists no posts
zhihu-api-unreadable = Zhihu's API did not answer as its documentation says

## The dashboard

import-page-any-account = The one that the file is of
import-page-offer = This file looks like an export of { $account }, which is now chosen below.
import-page-force = Import it though it does not seem to be this account's
import-page-preview = Preview
import-page-earlier = Earlier imports
import-page-rows = { $rows } { $rows ->
    [one] reading
   *[other] readings
}
import-page-undo = Undo
import-page-confirm-undo = Remove its counts
