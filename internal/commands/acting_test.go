package commands

import (
	"strings"
	"testing"
)

func TestARequestForAnAnswerIsNoRequestToAct(t *testing.T) {
	for want, texts := range map[bool]string{
		false: `remind me what Sam said|can you remind me where I put the keys|remind me of the plot|let's play a game|play twenty questions with me|
			tell me about the lease|tell me what to buy|search the web for a cheap flight|search for how to open a jar|look up the train times|
			please look that up|look the word up|read that page|read the page to me|summarise that page|summarise|find my file about the boiler|
			find out who won|do a web search for otters|open that link|get me the latest news|walk me through the contract|check the web for news|
			could you google it|pull up my notes on the roof|what do my documents say about rent`,
		true: `remind me to call Sam|remind me at five about the oven|search the web for a plumber and book the first|look it up and send it to Sam|
			find my file and delete it|play some jazz|tell me the time and lock the door|open the door|read that page, then buy it|tell Sam that I'm late`,
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if AsksToAct(text) != want {
				t.Errorf("AsksToAct(%q) is not %v", strings.TrimSpace(text), want)
			}
		}
	}
}
