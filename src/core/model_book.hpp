// Packs a field's models into the words that shaders read. See shared/model.glsl.
#pragma once

#include "core/model_survey.hpp"
#include "core/patch_shape.hpp"
#include "sward/field.hpp"

namespace sward {

/// None of it changes once the field is made.
class ModelBook {
public:
    /// Throws if a model, a placed kind or the patches are wrong.
    explicit ModelBook(const FieldDesc& field);

    [[nodiscard]] bool empty() const { return surveys_.empty(); }
    [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }
    [[nodiscard]] const ModelSurvey& survey(std::size_t model) const { return surveys_[model]; }

    /// The MeshModel of one of the field's models,
    [[nodiscard]] std::uint32_t recordOf(std::size_t model) const { return records_[model]; }
    /// and that of a placed kind.
    [[nodiscard]] std::uint32_t recordOfKind(std::size_t kind) const { return kinds_[kind].record; }
    [[nodiscard]] const ModelSurvey& surveyOfKind(std::size_t kind) const { return surveys_[kinds_[kind].model]; }

    /// Null if the field has no patches.
    [[nodiscard]] const PatchShape* patch() const { return patch_ ? &*patch_ : nullptr; }
    /// What does not depend on the frame or the view.
    [[nodiscard]] const shader::PatchParams& patchParams() const { return patchParams_; }

private:
    struct Kind {
        std::size_t model;
        std::uint32_t record;
    };

    std::vector<std::uint32_t> words_;
    std::vector<ModelSurvey> surveys_;
    std::vector<std::uint32_t> records_;
    std::vector<Kind> kinds_;
    std::optional<PatchShape> patch_;
    shader::PatchParams patchParams_{};
};

}  // namespace sward
