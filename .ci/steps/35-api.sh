make api
