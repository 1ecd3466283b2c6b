package anthropic

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"github.com/draftproof/draftproof/internal/llm"
)

const (
	maxOutputTokens = 32_000
	thinkingBudget  = 8_000
	// cautiousOutputTokens is for older models and ids that we can't read, since too high a limit is refused.
	cautiousOutputTokens = 8_192
)

func maxOutput(model string) int64 {
	if version(model) < 40 {
		return cautiousOutputTokens
	}
	return maxOutputTokens
}

// imageTokens goes by the name, as other makers' models are served in this protocol too.
func imageTokens(model string) int64 {
	if strings.Contains(model, "claude") {
		return llm.UsualImageTokens
	}
	return 0
}

func params(model string, request llm.Request) sdk.MessageNewParams {
	p := sdk.MessageNewParams{Model: model, MaxTokens: maxOutput(model), Messages: messages(request.Messages)}
	switch v := version(model); {
	case v >= 46:
		p.Thinking.OfAdaptive = &sdk.ThinkingConfigAdaptiveParam{Display: sdk.ThinkingConfigAdaptiveDisplaySummarized}
	case v >= 40:
		p.Thinking.OfEnabled = &sdk.ThinkingConfigEnabledParam{BudgetTokens: thinkingBudget}
	}
	if request.System != "" {
		p.System = []sdk.TextBlockParam{{Text: request.System, CacheControl: sdk.NewCacheControlEphemeralParam()}}
	}
	for _, tool := range request.Tools {
		p.Tools = append(p.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name:        tool.Name,
			Description: sdk.String(tool.Description),
			InputSchema: param.Override[sdk.ToolInputSchemaParam](tool.Schema),
		}})
	}
	return p
}

var versionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`claude-[a-z]+-(\d\d?)(?:[-.](\d))?\b`) })

// version is 46 for claude-opus-4-6, 50 for claude-opus-5, and 0 for an id of another form.
func version(model string) int {
	match := versionPattern().FindStringSubmatch(model)
	if match == nil {
		return 0
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	return major*10 + minor
}

// messages marks the last two user messages for the cache: the last to write it, and the one before,
// where the previous request wrote it, because a reply with many calls can put that out of the server's sight.
func messages(history []llm.Message) []sdk.MessageParam {
	out := make([]sdk.MessageParam, len(history))
	marks := 2
	for i := len(history) - 1; i >= 0; i-- {
		content := blocks(history[i])
		if history[i].Role == llm.Assistant {
			out[i] = sdk.NewAssistantMessage(content...)
			continue
		}
		if marks > 0 {
			*content[len(content)-1].GetCacheControl() = sdk.NewCacheControlEphemeralParam()
			marks--
		}
		out[i] = sdk.NewUserMessage(content...)
	}
	return out
}

func blocks(m llm.Message) []sdk.ContentBlockParamUnion {
	var content []sdk.ContentBlockParamUnion
	if m.Raw != nil {
		for _, block := range m.Items() {
			content = append(content, param.Override[sdk.ContentBlockParamUnion](block))
		}
		return content
	}
	for _, result := range m.Results {
		content = append(content, sdk.NewToolResultBlock(result.CallID, result.Text, result.IsError))
	}
	for _, image := range m.Images {
		content = append(content, sdk.NewImageBlockBase64(image.MediaType, image.Base64()))
	}
	if m.Text != "" {
		content = append(content, sdk.NewTextBlock(m.Text))
	}
	for _, call := range m.Calls {
		content = append(content, sdk.NewToolUseBlock(call.ID, json.RawMessage(call.Arguments), call.Name))
	}
	return content
}
