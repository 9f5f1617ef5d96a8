package jobs_test

import (
	"context"
	"fmt"
	"log"

	"example.com/reqfuse/pkg/jobs"
)

func ExampleClient_Ask() {
	nc, stop := startWorker()
	defer stop()
	client, err := jobs.NewClient(nc)
	if err != nil {
		log.Fatal(err)
	}
	result, err := client.Ask(context.Background(), jobs.Default, jobs.Job{
		Text: "As a librarian, I want to renew a loan.", Timeout: "10s",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Status, result.Tier, result.Reason, result.Analysis.Users)
	// Output: degraded template no_model [librarian]
}

func ExampleClient_Await() {
	nc, stop := startWorker()
	defer stop()
	client, err := jobs.NewClient(nc)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	id, err := client.Submit(ctx, jobs.Default, jobs.Job{Batch: "sprint-7", Text: "系统必须在两秒内返回搜索结果。"})
	if err != nil {
		log.Fatal(err)
	}
	// The result is stored, so this may be another process, days later.
	result, err := client.Await(ctx, "sprint-7", id)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Analysis.Lang, result.Analysis.Qualities[0])
	// Output: zh performance
}

func ExampleClient_Follow() {
	nc, stop := startWorker()
	defer stop()
	client, err := jobs.NewClient(nc)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	batch := []jobs.Job{
		{Batch: "launch", ID: "R-1", Text: "A guest can book a room."},
		{Batch: "launch", ID: "R-2", Text: "Passwords shall be stored as salted hashes."},
	}
	if err := client.SubmitAll(ctx, jobs.Default, batch, jobs.SubmitOptions{}); err != nil {
		log.Fatal(err)
	}
	final := map[string]bool{}
	for result, err := range client.Follow(ctx, "launch") {
		if err != nil {
			log.Fatal(err)
		}
		if !result.Provisional {
			fmt.Println(result.ID, result.Revision)
			final[result.ID] = true
		}
		if len(final) == len(batch) {
			break
		}
	}
	// Unordered output:
	// R-1 1
	// R-2 1
}
