## Where a notification stands

notify-kind = { $kind }
notify-delivered = delivered at { $time }: { $receipt }
notify-waiting = waiting until { $time }: { $error }
notify-parked = parked: { $error }; send it again with `pubverify notify retry`
notify-not-tried = not tried yet
notify-unsent-no-channel = not sent: no channel is configured
notify-unsent-not-routed = not sent: no runner has taken it up, or no channel takes its kind
