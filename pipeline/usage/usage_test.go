package usage

import (
	"strings"
	"testing"
	"time"

	"bayan/internal/rig"
)

func TestDaysOutlastARestartAndAddUp(t *testing.T) {
	folder, first := t.TempDir(), time.Date(2027, 1, 31, 23, 0, 0, 0, time.Local)
	visit := Tally{Counts{Visits: 1, Heard: 1}, map[string]EntryCounts{"a": {Spoken: 1}}}
	for _, now := range []time.Time{first, first, first.Add(2 * time.Hour)} {
		ledger := OpenLedger(folder)
		ledger.Add(now, visit)
		rig.Check(ledger.Save())
	}
	for period, want := range map[string]int{"2027-01": 2, "2027-02": 1, "2027": 3, "2026": 0} {
		report := rig.Must(NewReport(period))
		for _, day := range OpenLedger(folder).Days() {
			report.Add(day.Date, day.Tally.Counts)
		}
		if report.Total.Visits != want {
			t.Errorf("%s has %d visits, not %d", period, report.Total.Visits, want)
		}
	}
	if _, err := NewReport("January"); err == nil {
		t.Error("a period that is none was taken")
	}
}

func TestEntriesAreRankedByTroubleAndStayText(t *testing.T) {
	report := rig.Must(NewReport("2027"))
	counts := map[string]EntryCounts{"fine": {Spoken: 90}, "chosen": {Spoken: 4, Chosen: 4}, "wrong": {Spoken: 1, Retracted: 1}}
	report.SetEntries(counts, map[string]string{"wrong": "=1+1"})
	var file strings.Builder
	rig.Check(report.WriteCSV(&file, "entries"))
	if want := "\ufeffid,text,spoken,chosen,retracted\nwrong,'=1+1,1,0,1\nchosen,,4,4,0\nfine,,90,0,0\n"; file.String() != want {
		t.Errorf("%q", file.String())
	}
}
