# Binds textures by number. With these types and functions,
#
#     %struct.texture = type { i64 }
#     declare <4 x float> @sample(i64 %texture, float %u, float %v)
#
# each call on a global texture becomes one of @sample_bound(i32 %number, float %u, float %v).

Use handles!

handles.source(/texture, Global) :- global_type(Global, Type), entity_name(Type, "struct.texture").
handles.takes(/texture, Function, 0) :- declaration(Function, "sample").
handles.redirect(Function, "sample_bound") :- declaration(Function, "sample").
