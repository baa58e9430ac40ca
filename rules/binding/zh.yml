# en.yml describes the keys.
places: ["的", "在", "中", "位于", "见", "文件", "类", "方法"]
listings: ["(?:上面|下面|上述|以下|这个)的?(?:示例|例子|片段)", "[上下]例"]
defaults: ["(?:默认|預設|缺省)值?[为是]?"]
diagnostics: ["错误", "警告"]
