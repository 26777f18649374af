package console

import (
	"net/http"

	"bayan/internal/monitor"
	"bayan/internal/web"
	"bayan/pipeline/usage"
)

// figures returns the report for a request's period.
func (c *Console) figures(r *http.Request) (*usage.Report, error) {
	report, err := usage.NewReport(r.URL.Query().Get("period"))
	if err != nil {
		return nil, err
	}
	var total usage.Tally
	for _, day := range c.settings.Figures.Days() {
		if report.Add(day.Date, day.Tally.Counts) {
			total.Add(day.Tally)
		}
	}
	book, _ := c.shelf.Current()
	texts := map[string]string{}
	for _, e := range book.Entries {
		texts[e.ID] = e.Text
	}
	report.SetEntries(total.Entries, texts)
	return report, nil
}

func (c *Console) figuresCSV(w http.ResponseWriter, r *http.Request) error {
	report, err := c.figures(r)
	if err != nil {
		return err
	}
	web.Attach(w, "text/csv; charset=utf-8", "bayan-"+report.Period+".csv")
	return report.WriteCSV(w, r.URL.Query().Get("table"))
}

// reportFigures gives a site's monitoring the totals of all the days that are kept.
func (c *Console) reportFigures(r *monitor.Report) {
	var total usage.Tally
	for _, day := range c.settings.Figures.Days() {
		total.Add(day.Tally)
	}
	r.Add("visits_total", "Visits.", float64(total.Visits))
	r.Add("visits_heard_total", "Visits in which something was spoken.", float64(total.Heard))
	ways := map[string]int{"sign": total.BySign, "choice": total.ByChoice, "gallery": total.ByGallery, "keyboard": total.ByKeyboard}
	for way, visits := range ways {
		r.Add("visits_carried_total", "Visits, by each way that was used in them.", float64(visits), "way", way)
	}
	r.Add("calls_total", "Calls for an interpreter.", float64(total.Calls))
	r.Add("calls_answered_total", "Those that staff answered.", float64(total.Answered))
	r.Add("call_wait_seconds_total", "The waits until they did.", float64(total.WaitSeconds))
	for id, counts := range total.Entries {
		for i, count := range counts.Fields() {
			name := usage.EntryCountNames[i]
			r.Add("entry_"+name+"_total", "Times that an entry was "+name+".", float64(*count), "entry", id)
		}
	}
}
