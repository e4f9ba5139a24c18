## The team

team-hook-is-no-agent = hook 角色只能用于令牌，智能体的角色请选 platform、director、owner、analyst 或 collector
team-unknown-agent = 配置中没有名为 { $name } 的智能体，请先添加对应的 [[agent]]
team-agent-cannot-answer = 智能体 { $name } 的角色是 { $role }，不能负责账号，请改为 platform 角色的智能体
