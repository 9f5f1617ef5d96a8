package broker

import (
	"testing"
	"time"

	"github.com/rs/zerolog"

	"example.com/reqfuse/internal/config"
)

func TestOnlyAConfigShortensWhatIsKept(t *testing.T) {
	const year = 365 * 24 * time.Hour
	data := t.TempDir()
	for _, start := range []struct{ keep, want time.Duration }{
		{year, year}, {config.Default().Keep.Results, year}, {time.Hour, time.Hour},
	} {
		cfg := config.Default()
		cfg.NATS.Data, cfg.Keep.Results = data, start.keep
		b, err := OpenPrivate(t.Context(), cfg, zerolog.Nop())
		if err != nil {
			t.Fatal(err)
		}
		info, err := b.Client.ResultInfo(t.Context())
		files, filesErr := b.Client.JetStream().Stream(t.Context(), "OBJ_"+BatchBucket)
		b.Close()
		if filesErr != nil || files.CachedInfo().Config.MaxAge != start.want {
			t.Errorf("keep %s: the files of batches are kept for another time: %v", start.keep, filesErr)
		}
		if err != nil || info.Config.MaxAge != start.want {
			t.Fatalf("keep %s: got %+v, %v; want %s", start.keep, info, err, start.want)
		}
	}
}
