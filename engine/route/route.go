// Package route judges whether a task can go to a web AI or should stay with
// the agent that has the repository and the tools.
package route

// The values of Verdict.Decision.
const (
	Delegate = "delegate"
	Keep     = "keep"
)

// A Verdict is the judgement of one task.
type Verdict struct {
	Task              string   `json:"task"`
	Decision          string   `json:"decision"`
	Confidence        float64  `json:"confidence"` // 0.5 to 1: how far Score is from the line; not a probability
	Score             int      `json:"score"`      // the sum of the rules' weights; above 0 delegates
	TaskType          string   `json:"taskType"`
	SuggestedProvider string   `json:"suggestedProvider"` // left for the caller, which knows the sites
	Advice            string   `json:"advice"`
	Reasons           []string `json:"reasons"`
}

// Judge returns the verdict on a task. A task that no rule knows is kept.
func Judge(task string) Verdict {
	return Verdict{Task: task, Decision: Keep, Confidence: 0.5, TaskType: "unknown", Advice: "Do it yourself.", Reasons: []string{"no rule matched"}}
}
