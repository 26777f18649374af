package counter

import (
	"context"
	"log/slog"
	"reflect"
	"time"

	"bayan/pipeline/usage"
)

// keepFigures saves the figures and publishes the latest day's, each period in which they have changed. Once
// a minute it repeats one of the last days, so that hubs make up for what they missed in an outage.
func (c *Counter) keepFigures(ctx context.Context) {
	const repeatEvery, repeatedDays = int(time.Minute / period), 62
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	var sent usage.Day
	var failed bool
	for turn := 0; ctx.Err() == nil; turn++ {
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
		err := c.Figures.Save()
		if err != nil && !failed {
			slog.Error("the day's figures cannot be saved", "cause", err)
		}
		failed = err != nil
		days := c.Figures.Days()
		if len(days) == 0 {
			continue
		}
		if latest := days[len(days)-1]; !reflect.DeepEqual(latest, sent) {
			sent = latest
			c.link.SendFigures(latest)
		}
		if turn%repeatEvery == 0 {
			back := turn / repeatEvery % min(len(days), repeatedDays)
			c.link.SendFigures(days[len(days)-1-back])
		}
	}
}
