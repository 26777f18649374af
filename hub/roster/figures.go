package roster

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"bayan/hub/store"
	"bayan/models/phrasebook"
	"bayan/pipeline/usage"
)

// AddDay counts a day that a counter has told of, under the site that it has now.
func (r *Roster) AddDay(ctx context.Context, name string, day usage.Day) error {
	maps.DeleteFunc(day.Tally.Entries, func(id string, _ usage.EntryCounts) bool { return !store.Fits(id) })
	if !store.Fits(name) || !isSoundDay(day) {
		return nil
	}
	site, err := r.db.SiteOf(ctx, name)
	if err != nil && !errors.Is(err, store.ErrMissing) {
		return err
	}
	group := r.Find(name).Release.Group
	if !store.Fits(group) {
		group = ""
	}
	return r.db.AddDay(ctx, name, cmp.Or(site, group), day)
}

func isSoundDay(day usage.Day) bool {
	_, err := time.Parse(time.DateOnly, day.Date)
	counts := day.Tally.Fields()
	for _, entry := range day.Tally.Entries {
		counts = append(counts, entry.Fields()...)
	}
	absurd := slices.ContainsFunc(counts, func(n *int) bool { return *n < 0 || *n > mostCount })
	return err == nil && !absurd && store.Fits(day.Source) && len(day.Tally.Entries) <= phrasebook.MaxEntries
}

// Figures returns the report of a scope for a period. Texts has those of the entries, by id.
func (r *Roster) Figures(ctx context.Context, scope store.Scope, period string, texts map[string]string) (*usage.Report, error) {
	report, err := usage.NewReport(period)
	if err != nil {
		return nil, err
	}
	steps, err := r.db.Steps(ctx, scope, report.Steps[0].Name, report.Steps[len(report.Steps)-1].Name)
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		report.Add(step.Name, step.Counts)
	}
	entries, err := r.db.EntryTotals(ctx, scope, report.Period)
	if err != nil {
		return nil, err
	}
	report.SetEntries(entries, texts)
	switch scope.Kind {
	case store.OfFleet:
		report.Sites, err = r.db.Totals(ctx, store.OfSite, report.Period)
	case store.OfCounter:
		return report, nil
	}
	if err != nil {
		return nil, err
	}
	report.Counters, err = r.counterTotals(ctx, scope, report.Period)
	return report, err
}

// counterTotals gives a site the counters that are in it now.
func (r *Roster) counterTotals(ctx context.Context, scope store.Scope, period string) ([]usage.Row, error) {
	rows, err := r.db.Totals(ctx, store.OfCounter, period)
	if err != nil || scope.Kind == store.OfFleet {
		return rows, err
	}
	list, err := r.List(ctx)
	inSite := map[string]bool{}
	for _, c := range list {
		inSite[c.Name] = c.SiteName() == scope.Name
	}
	return slices.DeleteFunc(rows, func(row usage.Row) bool { return !inSite[row.Name] }), err
}
