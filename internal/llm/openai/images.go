package openai

import (
	"regexp"
	"strings"
	"sync"

	"github.com/openai/openai-go/v3/packages/param"
	"github.com/openai/openai-go/v3/responses"

	"github.com/draftproof/draftproof/internal/llm"
)

// miniImageTokens is for gpt-4o-mini, which counts an image as some thirty times as many tokens as gpt-4o does.
const miniImageTokens = 50_000

var seeingModels = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)(o\d|gpt-(4o|4\.|4-turbo|[5-9])|codex-)`) })

func imageTokens(model string) int64 {
	switch {
	case !seeingModels().MatchString(model), strings.Contains(model, "o1-mini"), strings.Contains(model, "o3-mini"):
		return 0
	case strings.Contains(model, "gpt-4o-mini"):
		return miniImageTokens
	}
	return llm.UsualImageTokens
}

func illustrated(m llm.Message) responses.ResponseInputItemUnionParam {
	var parts responses.ResponseInputMessageContentListParam
	for _, image := range m.Images {
		parts = append(parts, responses.ResponseInputContentUnionParam{
			OfInputImage: &responses.ResponseInputImageParam{ImageURL: param.NewOpt(image.DataURL()), Detail: responses.ResponseInputImageDetailHigh},
		})
	}
	return responses.ResponseInputItemParamOfMessage(append(parts, responses.ResponseInputContentParamOfInputText(m.Text)), responses.EasyInputMessageRoleUser)
}
